"""Writes an evaluation as JSON and as one self-contained HTML page."""

from importlib.resources import files
from pathlib import Path

import jinja2

from lipread.corpus.trained import EVALUATION
from lipread.storage import replacing, write_json
from lipread.training.evaluation.figures import Accuracy, Evaluation

PAGE = "evaluation.html"
REPORT_FILES = (EVALUATION, PAGE)


def write_report(evaluation: Evaluation, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_json(folder / EVALUATION, evaluation)
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.filters["percent"] = lambda share: f"{100 * share:.1f}"
    template = files("lipread.resources").joinpath("report.html").read_text(encoding="utf-8")
    with replacing(folder / PAGE) as file:
        file.write(environment.from_string(template).render(vars(evaluation)).encode())


def summary(evaluation: Evaluation) -> str:
    def line(name: str, figure: Accuracy) -> str:
        low, high = figure.interval
        return f"  {name:20}{figure.accuracy:6.1%}  ({low:.1%} to {high:.1%}, {figure.of} takes)"

    narrowed = {f"fusion, {name}": figure for name, figure in evaluation.vocabularies.items()}
    lines = [line(*row) for row in (evaluation.engines | narrowed | evaluation.verdicts).items()]
    return "\n".join([f"Accuracy, {evaluation.protocol}:", *lines, *evaluation.notes])
