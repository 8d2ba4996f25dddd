import csv
from pathlib import Path


class Inventory:
    def __init__(self, path: Path):
        self.path = path
        self.stock: dict[str, int] = {}

    def add_item(self, name: str, quantity: int = 1) -> None:
        if quantity <= 0:
            raise ValueError("quantity must be positive")
        self.stock[name] = self.stock.get(name, 0) + quantity

    def remove_item(self, name: str) -> int:
        if name not in self.stock:
            raise KeyError(name)
        return self.stock.pop(name)

    def is_empty(self) -> bool:
        return not self.stock


def read_rows(path: Path, encoding: str = "utf-8") -> list[list[str]]:
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.reader(file))
