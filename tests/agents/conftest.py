from tests.chatting import talk

__all__ = ["talk"]
