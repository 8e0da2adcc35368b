from typing import Annotated

from multilo_ls.agents.tool import about, tool
from multilo_ls.core.editor import Question
from multilo_ls.core.problem import Problem
from multilo_ls.project.project import Project


@tool("Asking: {question}")
async def ask(
    project: Project,
    question: Annotated[str, about("")],
    choices: Annotated[list[str], about("Two to five short answers")],
) -> str:
    """Have the writer choose, when the task can be read in ways that lead to different work."""
    if len(choices) < 2:
        raise Problem("Give at least two choices. To ask an open question, put it in your reply and finish.")
    # The prefix keeps a model from passing its question off as one of the server's own.
    answer = await project.editor.ask(Question(f"The agent asks: {question}", tuple(choices)))
    return f"The writer chose: {answer}" if answer else "No answer. Take the most cautious course, and say which."
