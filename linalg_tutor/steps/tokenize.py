"""From text to a list of numbers."""

from dataclasses import dataclass

from ..core.checks import plural
from ..core.exhibits import Grid, abridged
from ..core.step import Step, Work
from ..core.terms import Term, given
from ..core.value import Axis
from .parts.tokens import LEFT_OUT, Corpus

OPENING = 12  # tokens shown


@dataclass(frozen=True, eq=False)
class Tokenize(Step):
    """Each different token gets a number, in order of first appearance."""

    corpus: Corpus

    def run(self, work: Work) -> None:
        numbers, words, frequency = self.corpus.numbers, self.corpus.words, self.corpus.frequency
        work.introduce(
            "Cut the text into tokens",
            "A token is a word in lower case, or a mark such as a full stop. The different "
            "tokens are the vocabulary, and each is numbered when it first appears.",
        )

        def token(position: int) -> str:
            return "_" if numbers[position] == LEFT_OUT else words[numbers[position] - 1]

        def origin(_: int, j: int) -> Term:
            if numbers[j] == LEFT_OUT:
                return given(LEFT_OUT, "this word was left out")
            return given(numbers[j], f'the number of "{token(j)}"')

        work.write("text.tokens", "tokens", numbers, Axis("tokens"), origin=origin, noise=0.0)
        work.write(
            "text.frequency",
            "frequency",
            frequency,
            Axis("words", words),
            origin=lambda _, j: given(frequency[j], f'how often "{words[j]}" appears'),
            noise=0.0,
        )
        opening = " | ".join(map(token, range(min(len(numbers), OPENING))))
        work.say("{}", opening + (" | …" if len(numbers) > OPENING else ""))
        work.say(f"{plural(len(numbers), 'token')}, and a vocabulary of {len(words):,}.")
        table = [[f"{i + 1:,}", word, f"{frequency[i]:,}"] for i, word in enumerate(words)]
        work.add(Grid(["number", "word", "appears"], abridged(table, 6, 2)))
        if rare := len(self.corpus.left_out):
            work.note(
                f"{plural(rare, 'rarer word was', 'rarer words were')} left out, and shown as _. "
                "The gaps stay, so words on either side of one do not become neighbours."
            )
        if self.corpus.by_character:
            work.note(
                "Chinese, Japanese, Thai, Lao, Khmer and Burmese put no spaces between words, so "
                "each of their characters is a token. If you added spaces, use --spaced."
            )
