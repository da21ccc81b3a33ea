"""Commands for what only the GM can judge: controls, questions, choices and notices."""

from collections.abc import Mapping
from typing import TypeVar

from malady.campaign.command import Commands, Who, Whom
from malady.campaign.outcome import Outcome
from malady.model.effect_kinds import Question
from malady.model.errors import AmbiguousNameError, IllegalActionError, UnknownNameError
from malady.model.names import counted, find, fold, listed, quoted
from malady.rules.afflictions import decisions, hiding, notices
from malady.rules.afflictions.branches import words_of
from malady.rules.state.creature import Creature
from malady.rules.state.events import Remark
from malady.views.in_force import answers_to

T = TypeVar("T")


class DecisionCommands(Commands):
    def trigger(self, who: Who, words: str | None = None) -> Outcome:
        """Set off an effect that waits on the GM, or stop one that recurs until something happens.

        `words` from it or its affliction's name pick among several.
        """
        with self._command() as command:
            creature = command.altering(command.creature(who))
            waiting = {
                f"{case.about}: {control}": (press, case)
                for case in creature.cases
                for control, press in decisions.controls(creature, case).items()
            }
            press, case = _picked(waiting, words, f"effect to trigger on {creature.name}")
            press(command.play, creature)
            command.label = f"trigger {case.about}"
        return command.outcome

    def decide(self, who: Who, answer: str, words: str | None = None) -> Outcome:
        """Answer a question with `"yes"` or `"no"`, or make a choice with words from the option.

        The answer stands until it is changed. `words` pick among several questions and choices.
        """
        with self._command() as command:
            creature = command.altering(command.creature(who))
            asked = {
                f"{case.about}: {words_of(decision)}": (decision, case)
                for case in creature.cases
                for decision in decisions.open_to(creature, case)
            }
            # Yes and no can only be meant for a question, and other words only for a choice.
            fitting = {
                key: each
                for key, each in asked.items()
                if isinstance(each[0], Question) == (fold(answer) in ("yes", "no"))
            }
            decision, case = _picked(fitting or asked, words, f"question or choice on {creature.name}")
            labels = answers_to(decision)
            option = find(answer, {label: place for place, label in enumerate(labels)}, "answer")
            text = f'{case.about}: the answer to "{words_of(decision)}" is now {labels[option]}.'
            command.play.tell(creature, Remark(text=text), case.cause)
            decisions.answer(command.play, creature, case, decision, option)
            command.label = f"decide for {case.about}"
        return command.outcome

    def tell(self, who: Who, words: str | None = None) -> Outcome:
        """Pass a note or rider of a hidden case on to its player. `words` from it pick among several."""
        with self._command(by_hand=False) as command:
            creature = command.creature(who)
            untold = {
                f"{case.about}: {secret}": (case.cause.id, secret)
                for case in creature.cases
                for secret, is_told in hiding.secrets_of(creature, case).items()
                if not is_told
            }
            told = _picked(untold, words, f"hidden note to tell {creature.name}'s player")
            creature.told += (told,)
            command.play.tell(creature, Remark(text=f"From the GM: {told[1].removesuffix('.')}.", public=True))
            command.label = f"tell {creature.name}"
        return command.outcome

    def tell_name(self, whom: Whom, affliction: str | None = None) -> Outcome:
        """Tell a hidden case's name to its player, as a diagnosis does. Its DC, stage and saves stay hidden."""

        def unnamed(creature: Creature) -> list[str]:
            return [case.about for case in creature.cases if case.cause.hidden and not hiding.is_named(creature, case)]

        with self._command(by_hand=False) as command:
            for creature, name in command.sufferers(whom, affliction, "name", unnamed):
                if case := creature.case(name):
                    hiding.tell_name(command.play, command.play.turn_to(creature), case)
                command.label = f"name {name}"
        return command.outcome

    def note(self, whom: Whom = "all", words: str | None = None) -> Outcome:
        """Take away the notices that the GM has seen to: all of them, or those that hold these words."""
        with self._command(by_hand=False) as command:
            creatures = command.creatures(whom, dead=True)
            texts = {text: text for creature in creatures for text in creature.notices}
            chosen = texts if texts and words is None else [_picked(texts, words, "notice")]
            for creature in creatures:
                for text in [text for text in creature.notices if text in chosen]:
                    notices.note(creature, text)
            command.label = "note " + counted(len(chosen), "notice")
        return command.outcome


def _picked(options: Mapping[str, T], words: str | None, what: str) -> T:
    """The one option that holds all of these words."""
    if not options:
        raise IllegalActionError(f"There is no {what}. Check the status for who has one.")
    if words in options:
        return options[words or ""]
    fitting = [label for label in options if all(word in fold(label) for word in fold(words or "").split())]
    if len(fitting) == 1:
        return options[fitting[0]]
    choices = listed((quoted(label, 120) for label in fitting or options), "or")
    if fitting:
        raise AmbiguousNameError(f"That could be {choices}. Give some words from the one you mean.")
    raise UnknownNameError(f"No {what} has the words {quoted(words or '')}. Choose from {choices}.")
