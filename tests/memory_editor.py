class MemoryEditor:
    """An editor whose buffers are a dict and whose writer gives the listed answers, then none."""

    def __init__(self, buffers=None, answers=()):
        self.buffers = dict(buffers or {})
        self.answers = list(answers)
        self.questions = []

    def buffer(self, path):
        return self.buffers.get(path)

    async def apply(self, revision):
        if self.buffers.get(revision.path) != revision.base:
            return False
        self.buffers[revision.path] = revision.result
        return True

    async def ask(self, question):
        self.questions.append(question)
        return self.answers.pop(0) if self.answers else None
