"""Sample code in every language, and ways to comment on it without a model."""

from typegloss.grammars import comments
from typegloss.grammars.comments import Layout
from typegloss.grammars.declaration import Part
from typegloss.grammars.languages import named
from typegloss.grammars.source import Source

LANGUAGE_OF = {
    "google": "python", "numpy": "python", "sphinx": "python", "jsdoc": "javascript",
    "tsdoc": "typescript", "javadoc": "java", "go": "go", "rustdoc": "rust", "doxygen": "cpp",
    "xmldoc": "csharp", "phpdoc": "php", "yard": "ruby", "sql": "sql",
}  # fmt: skip

# Each has a function `scale(size, factor)` that returns and raises, if its language can say so.
SAMPLES = {
    "python": '''"""Shapes."""

from collections.abc import Iterator
from dataclasses import dataclass


def scale(size: int, factor: float = 2.0) -> float:
    if size < 0:
        raise ValueError(size)
    return size * factor


def steps(*sizes: int, **options: bool) -> Iterator[int]:
    yield from sizes


@dataclass
class Box:
    width: int
    height: int = 1

    @property
    def area(self) -> int:
        return self.width * self.height

    def clear(self) -> None:
        self.width = 0
''',
    "javascript": """export function scale(size, factor = 2) {
  if (size < 0) throw new RangeError("size");
  return size * factor;
}

export function* steps(...sizes) {
  yield* sizes;
}

export function draw({ x, y }, pen) {
  pen.dot(x, y);
}

export class Box {
  width = 0;

  clear() {
    this.width = 0;
  }
}
""",
    "typescript": """export function scale(size: number, factor?: number): number {
  if (size < 0) throw new RangeError("size");
  return size * (factor ?? 2);
}

export function* steps<T>(...sizes: T[]): Generator<T> {
  yield* sizes;
}

export interface Box {
  width: number;
  clear(): void;
}
""",
    "java": """public interface Sample {
    static int scale(int size, int factor) throws java.io.IOException {
        if (size < 0) throw new IllegalArgumentException();
        return size * factor;
    }

    <T> T first(java.util.List<T> items, int... limits);

    record Box(int width, int height) {}
}
""",
    "go": """package sample

func scale(size, factor int) int {
\treturn size * factor
}

type Box struct {
\tWidth  int
\tHeight int
}

func (b *Box) Clear() {
\tb.Width = 0
}
""",
    "rust": """//! Shapes.

pub fn scale(size: u8, factor: u8) -> Result<u8, String> {
    if size == 0 {
        panic!("empty");
    }
    size.checked_mul(factor).ok_or_else(String::new)
}

#[inline]
pub unsafe fn peek(at: *const u8) -> u8 {
    *at
}

pub struct Span(u8);
""",
    "cpp": """/** @file */

#include <stdexcept>

int scale(int size, int factor = 2) {
    if (size < 0) throw std::range_error("size");
    return size * factor;
}

struct Box {
    int width; ///< In pixels.
    template <typename T>
    void fill(const T& value);
};
""",
    "csharp": """using System;
using System.Collections.Generic;

public class Box
{
    public static int scale(int size, int factor)
    {
        if (size < 0) throw new ArgumentException("size");
        return size * factor;
    }

    public IEnumerable<int> Steps(params int[] sizes)
    {
        foreach (var size in sizes) yield return size;
    }

    public int Width { get; set; }
}
""",
    "php": """<?php

function scale(int $size, $factor = 2): int|float
{
    if ($size < 0) {
        throw new RangeException('size');
    }
    return $size * $factor;
}

class Box
{
    public int $width = 0;

    public function steps(?int ...$sizes)
    {
        yield from $sizes;
    }
}
""",
    "ruby": """def scale(size, factor = 2)
  raise RangeError if size.negative?

  size * factor
end

class Box
  def steps(*sizes, by: 1)
    sizes.each { |size| yield size + by }
  end
end
""",
    "sql": """CREATE VIEW scale AS
SELECT size * factor FROM boxes;
""",
}


def source_of(text, style):
    return Source(text, named(LANGUAGE_OF[style]))


def sample(style):
    return source_of(SAMPLES[LANGUAGE_OF[style]], style)


def find(source, name=None):
    """Return the declaration of that name, or else the last one."""
    return [found for found in source.declarations() if name in (None, found.name)][-1]


def applied(source, edit):
    """Apply an edit, having checked that it changes no code."""
    assert source.keeps_code([edit])
    data = source.data[: edit.start] + edit.text.encode() + source.data[edit.end :]
    return source.changed(data.decode())


def sentences_for(slots):
    words = {Part.SUMMARY: "Do the work", Part.RETURNS: "The result", Part.YIELDS: "Each item"}
    return {
        slot: f"If {slot.name} happens." if slot.part is Part.RAISES
        else f"{words.get(slot.part, f'The {slot.name}')}."
        for slot in slots
    }  # fmt: skip


def documented(source, layout, write=sentences_for):
    """Give a comment to every declaration that has none."""
    for index in range(len(source.declarations())):
        declaration = source.declarations()[index]
        if declaration.comment is None:
            sentences = write(comments.written_slots(declaration, layout.style))
            source = applied(source, comments.insert(source, declaration, sentences, layout))
    return source


def written(text, style, **options):
    """Return the text with a comment on its last declaration."""
    source = source_of(text, style)
    declaration = find(source)
    sentences = sentences_for(comments.written_slots(declaration, style))
    edit = comments.insert(source, declaration, sentences, Layout(style, **options))
    return applied(source, edit).text


def updated(source, name=None, *, drop=False, write=sentences_for):
    declaration = find(source, name)
    sentences = write(comments.needed_slots(source, declaration))
    layout = Layout(comments.styles_of(source.language)[0])
    edit = comments.update(source, declaration, sentences, layout, drop=drop)
    return applied(source, edit) if edit else source
