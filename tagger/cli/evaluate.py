"""`tagger evaluate`."""

from typing import Annotated

import typer

from tagger.cli.tables import print_json, print_table


def evaluate(
    corpora: Annotated[list[str], typer.Argument(metavar="CORPUS...")],
    model: Annotated[str, typer.Option("--model", "-m", metavar="MODEL")],
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Score a model against gold tags."""
    from tagger import Tagger, evaluation
    from tagger.cli.corpora import open_corpus
    from tagger.evaluation.scoring import column_of

    tagger = Tagger.load(model)
    gold = open_corpus(corpora, default_column=column_of(tagger))
    result = evaluation.evaluate(tagger, gold, name=model)
    if as_json:
        print_json(result.to_dict())
        return
    names = ("accuracy", "known_accuracy", "unknown_accuracy", "sentence_accuracy")
    print_table(model, ["", ""], [(name, getattr(result, name)) for name in names])
