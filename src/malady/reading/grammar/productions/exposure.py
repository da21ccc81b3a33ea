"""What bears on exposure: who can catch it, further doses, the initial save, and addiction."""

from malady.model import effect_kinds as kinds
from malady.reading.grammar import tree
from malady.reading.grammar.parser import Found, Productions
from malady.reading.grammar.productions.nouns import traits_in
from malady.reading.grammar.scope import Meanings

rule = Productions()

rule.shorthand(
    to_it="[('to' | 'by' | 'with' | 'from' | 'of')] (the_ailment [effect] | 'it' | 'its' effect)",
    succumbing="can* (get* (affect | afflicted | susceptible) | catch | get | 'suffer') [to_it]",
    resisting="(get+ | have) immune [to_it] | get* not succumbing | 'ignore' to_it | remove to_it",
    not_of_kinds="all_but kinds | [who] [relative] ([be] not [be] kinds | ('without' | 'lacks' | 'lack' | 'lacking')"
    " any_trait trait_word)",
    sparing="not can* affect | [have | be] no_effect ('on' | 'to' | 'against') | 'spares'",
    the_source="the_ailment | 'it' | 'this' | [unknown] unknown be ailment",
)


@rule(
    "act",
    "only kinds [succumbing]",
    "kinds only [succumbing]",
    "kinds be 'the' only victim [relative] succumbing",
    "[the_source] {only (can* get* affect ['to' | 'in' | 'on' | 'against']) kinds}",
    "[the_source] be only kinds",
    "not_of_kinds resisting",
    "[the_source] sparing not_of_kinds",
)
def _only_affects(found: Found) -> Meanings:
    return (kinds.OnlyAffects(traits=traits_in(found)),)


@rule(
    "act",
    "kinds resisting",
    "[the_source] sparing kinds",
    "('no' | 'neither') kinds succumbing",
    "immune ':' kinds",
)
def _spares(found: Found) -> Meanings:
    return (kinds.Spares(traits=found["kinds"]),)


@rule("act", "(unknown | kinds conjunction [word] unknown) be immune [to_it]")
def _spares_a_stranger(found: Found) -> Meanings | None:
    """A word that is no trait that Malady knows is taken as one. `riders` keeps the sentence, in case it is not."""
    word = found["unknown"]
    return (kinds.Spares(traits=found["kinds"] or (word.removesuffix("s"),)),) if word.endswith("s") else None


rule.shorthand(
    surviving="['successfully'] [have] ('recovers' | 'recover' | 'recovered' | 'recovering' | 'recovery' | 'survives'"
    " | 'survive' | 'survived' | 'surviving' | [get] 'cured') [to_it | the_ailment | 'it']",
    saving="(pass | 'saves' | 'successfully' 'saves' | 'succeeding' | success) ['at' | 'on'] [initial] [save_name]"
    " [save] [against (the_ailment | 'it')]",
    spared="surviving | saving",
    one_spared="(who | anyone) relative spared | (if | when | upon) [who] spared [','] [who]"
    " | survivor:('survivor' | 'survivors') [to_it]",
    thereupon="(then | thereafter | 'temporarily' | permanent)*",
    to_it_again="('to' | 'against') (itself | 'it' | 'its' effect | 'reinfection'"
    " | further_dose ('infection' | 'infections' | dose))",
)


@rule(
    "act",
    "one_spared thereupon (get+ | have) thereupon immune [to_it_again] thereupon [lasting time] [thereafter]",
    "one_spared can* not can* (catch | get) (the_ailment | 'it') 'again' [lasting time]",
    "[who] (get+ | have) thereupon immune [to_it_again] [lasting time | permanent] (upon | when | if) [who] spared",
    "spared ('grants' | 'confers' | 'gives') thereupon immune [to_it_again] [lasting time | permanent]",
)
def _immunity(found: Found) -> Meanings | None:
    """Words that say it is temporary and give no time are left to the GM."""
    if "time" not in found and found.mentions("'temporarily'"):
        return None
    return (kinds.Immunity(after="success" if "saving" in found else "recovery", duration=found["time"]),)


rule.shorthand(
    exposed_again="new_dose | dose (beyond | 'after') initial ['one']",
    new_saves="[who] ['to'] [attempt] [further_dose] save",
)


@rule(
    "act",
    "{exposed_again no_effect (link | get | &while meanwhile)*}",
    "{exposed_again (denial (stack | raise | cause case* 'worse' | require new_saves | affect | 'do' 'anything'))"
    " (case | can | get)*}",
    "{denial (expose link* 'again' | 'reinfected' | 're' expose | catch link* ('again' | 'twice')) aside*}",
    "only initial dose (have effect | stack)",
    "[who] get+ immune ('to' | 'by') exposed_again link*",
)
def _single_dose(_: Found) -> Meanings:
    return (tree.Field("single_dose"),)


@rule(
    "act",
    "link* 'always' start ('at' | 'in') stage_number",
    "{(critical (fail | failure)) (only | 'still') stage_number"
    " (link | initial | save | start | get | cause | move | 'at')*}",
    "fail initial save ['always'] move who ('straight' | 'directly' | 'only') ('to' | 'at') stage_number",
)
def _starts_at_one(found: Found) -> Meanings | None:
    return (tree.Field("starts_at_one"),) if found["stage_number"] == 1 else None


rule.shorthand(
    of_addiction="(link | save | save_name | 'for' | 'against' | ':' | highest | stage)*",
    addiction_term="link* (dc link* number [save_name] | 'virulent' [trait_word] | capped 'at' stage_number"
    " | not (raise | move) (above | beyond) stage_number | stage_number | &(number edge) number)",
)


@rule(
    "act",
    "of_addiction [dc] of_addiction addiction of_addiction addiction_term (and_or addiction_term)*",
    "link* 'addictive' | addiction be 'usual' 'one'",
)
def _addiction(found: Found) -> Meanings | None:
    if "number" in found and "dc" not in found:
        return None
    return (kinds.Addiction(dc=found.number(), virulent="'virulent'" in found, cap=found["stage_number"]),)


rule.shorthand(
    someones_dc="dc word* (be | equal | from | 'by' | 'equal') word* someones_check"
    " | someones_check word* (be | 'as' | 'for' | 'sets') ('the' | 'its') [save] dc | casters dc"
)


@rule("act", "'relapse' start 'above' highest stage 'reached'")
def _relapse(_: Found) -> Meanings:
    return (kinds.Relapse(),)


@rule(
    "act",
    "the_source deal other:type damage instead_of usual_type:type [damage] 'to' kinds",
    "kinds get other:type damage [glue itself] instead_of usual_type:type [damage]",
    "who get usual_type:type damage if who be ('alive' | 'living') and_or other:type damage if who be kinds",
)
def _retyped(found: Found) -> Meanings:
    usual, other = (found[name].split()[-1] for name in ("usual_type", "other"))
    return (tree.Retyped(usual, other, found["kinds"]),)


@rule("act", "who must (attempt [save_name] save | 'save') [against itself]", "effect be 'based' 'on' [save_name] save")
def _its_own_save(found: Found) -> Meanings:
    return (tree.Echo("save", found["save_name"]),)


@rule("act", "all_others resisting")
def _the_rest_are_immune(_: Found) -> Meanings:
    return (tree.Echo("only affects"),)


@rule("act", "only fail save against 'ongoing' dose can raise stage")
def _single_dose_again(_: Found) -> Meanings:
    return (tree.Echo("single dose"),)


@rule("act", "link* can then be remove 'as' 'normal' ['for' ailment]")
def _after_treatment(_: Found) -> Meanings:
    return (tree.Echo("until treated"),)
