"""The few word lists that need no corpus. `Conventions.learn` drops what a corpus contradicts."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These stand before a name, so a capital after them starts no sentence.
TITLES = _words(
    "mr mrs ms messrs dr drs prof rev hon gov sen rep gen col lt sgt capt cmdr adm maj pres"
    " st mt ft mme mlle sra srta dra hr ing dott vs cf viz e.g i.e"
)
ABBREVIATIONS = TITLES | _words(
    "etc inc corp ltd co bros jr sr dept univ ave blvd rd approx esp incl al"
    " jan feb apr aug sep sept oct nov dec tue tues thu thur thurs fri"
    " nr pp vol vols bzw usw vgl ggf evtl osv dvs"
)
# Abbreviations that are also words, and so count only before a number: No. 5, Mar. 3.
BEFORE_NUMBERS = _words("no nos art fig figs sec ch para ext tel ca op eq ref mar jun jul p")
# German writes an ordinal with a full stop, and the noun after it with a capital: am 3. Mai.
BEFORE_ORDINALS = _words("am im vom zum zur beim der dem den des das ihrem seinem")
UNITS = _words("am pm k m mm cm km kg mg g lb lbs oz ft mph gb mb hr hrs min mins yr yrs")

# English words that treebanks cut in two, used for a corpus that has the parts but not the whole.
FUSED = _words(
    "can|not gon|na wan|na got|ta out|ta lem|me gim|me a|lot do|nt does|nt did|nt ca|nt wo|nt"
    " is|nt are|nt was|nt were|nt has|nt have|nt had|nt could|nt would|nt should|nt ai|nt"
    " i|m i|ve you|re you|ve they|re they|ve that|s what|s there|s he|s she|s"
)
