"""The writer's model at work in a project: chats, suggestions and triggers."""
