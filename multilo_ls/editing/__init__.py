"""Every change to the writer's files: locate, guard, rebase, apply, history."""
