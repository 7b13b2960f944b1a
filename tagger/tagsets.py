"""Maps a tag set to the 12 universal tags of Petrov, Das and McDonald (2012)."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from tagger.errors import TaggerError

# Penn and UD tags, so that the bundled models need no download. Penn's follow NLTK's table, and
# the web treebanks' additions (ADD, AFX, GW, HYPH, NFP, XX) go where UD puts them.
_MEMBERS = {
    ".": "# $ '' `` ( ) , : -LRB- -RRB- HYPH NFP PUNCT",
    "ADJ": "JJ JJR JJS AFX",
    "ADP": "IN SCONJ",
    "ADV": "RB RBR RBS WRB",
    "CONJ": "CC CCONJ",
    "DET": "DT EX PDT WDT",
    "NOUN": "NN NNP NNPS NNS PROPN",
    "NUM": "CD",
    "PRON": "PRP PRP$ WP WP$",
    "PRT": "POS RP TO PART",
    "VERB": "MD VB VBD VBG VBN VBP VBZ AUX",
    "X": "FW LS SYM UH ADD GW XX INTJ",
}
PENN_AND_UD = {tag: coarse for coarse, tags in _MEMBERS.items() for tag in [coarse, *tags.split()]}


def to_universal(tags: Iterable[str]) -> dict[str, str]:
    """The universal tag of each of a model's or a corpus's tags. None is left out or guessed."""
    wanted = set(tags)
    tables = [PENN_AND_UD]
    if not wanted <= PENN_AND_UD.keys():
        tables += _nltk_tables()
    maps = [{tag: table[tag] for tag in sorted(wanted & table.keys())} for table in tables]
    best = max(maps, key=len)
    if unmapped := sorted(wanted - best.keys()):
        problem = f"no universal tag is known for {listed(unmapped)}"
        if len(tables) == 1:
            problem += (
                ". Tag sets other than Penn's and UD's need NLTK's tables: get them with "
                "`python -m nltk.downloader universal_tagset`, correct the tags"
            )
        else:
            problem += "; correct the tags"
        raise TaggerError(f"{problem}, or leave out --tagset universal")
    rivals = [other for other in maps if len(other) == len(best)]
    if disputed := [tag for tag in best if any(other[tag] != best[tag] for other in rivals)]:
        raise TaggerError(
            f"these tags fit several of NLTK's tables, which disagree on {listed(disputed)}; "
            "leave out --tagset universal"
        )
    return best


def listed(tags: Collection[str], most: int = 8) -> str:
    """Tags as a message shows them."""
    shown = ", ".join(f"{tag!r:.30}" for tag in list(tags)[:most])
    return shown if len(tags) <= most else f"{shown} and {len(tags) - most:,} more"


def _nltk_tables() -> Iterator[dict[str, str]]:
    import zipfile

    import nltk.data

    for root in nltk.data.path:
        folder: Path | zipfile.Path = Path(root, "taggers", "universal_tagset")
        if not folder.is_dir() and Path(f"{folder}.zip").is_file():
            folder = zipfile.Path(f"{folder}.zip", "universal_tagset/")
        for file in folder.iterdir() if folder.exists() else ():
            if file.name.endswith(".map"):
                rows = (line.split() for line in file.read_text("utf-8", "replace").splitlines())
                yield {" ".join(row[:-1]): row[-1] for row in rows if row}
