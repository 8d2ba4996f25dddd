"""Numbers for the symbols that are common enough to learn."""

from collections import Counter
from collections.abc import Iterable, Sequence

PADDING, UNKNOWN = 0, 1


class Vocabulary:
    def __init__(self, symbols: Sequence[str]) -> None:
        self.symbols = list(symbols)
        self.numbers = {symbol: number for number, symbol in enumerate(symbols, UNKNOWN + 1)}

    @classmethod
    def counted(cls, texts: Iterable[Iterable[str]], least: int) -> "Vocabulary":
        counts = Counter(symbol for text in texts for symbol in text)
        return cls([symbol for symbol, count in counts.most_common() if count >= least])

    def __len__(self) -> int:
        return len(self.symbols) + UNKNOWN + 1

    def encode(self, symbols: Iterable[str]) -> list[int]:
        return [self.numbers.get(symbol, UNKNOWN) for symbol in symbols]
