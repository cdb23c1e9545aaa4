"""How Numba compiles this folder, and when it may reuse what it compiled before."""

import hashlib
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable, typeof_impl
from numpy.typing import NDArray

logger = logging.getLogger(__name__)

Function = TypeVar("Function", bound=Callable[..., Any])
Records = NDArray[Any]
Weights = NDArray[np.float32]

wide = cast(Callable[[Any], int], np.int64)
"""Numba's `int` leaves a narrow integer narrow, and compiles each function again for each width."""

_HERE = Path(__file__).parent
SOURCES = [
    *sorted(_HERE.glob("*.py")),
    _HERE.parent / "greedy.py",
    *(_HERE.parents[1] / "engine" / name for name in ("rules.py", "tiles.py", "tileset.py")),
]
"""Every file whose code or constants end up in the machine code."""

_EDITION = hashlib.sha256(
    b"".join([*map(Path.read_bytes, SOURCES), os.getenv("NUMBA_BOUNDSCHECK", "").encode()])
).hexdigest()[:12]


def compiled(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    # Numba notices a change only in the function's own file, but files its cache under this name.
    function.__qualname__ += f"_{_EDITION}"
    return cast(Function, _Compiled(function))


class _Compiled:
    """Numba's own dispatcher fails a call if its cache cannot be read or written."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.new_dispatcher = partial(numba.njit(nogil=True, error_model="numpy"), function)
        self.dispatcher = self.new_dispatcher()
        self.loading = Lock()
        self.loaded = False

    def __call__(self, *arguments: Any) -> Any:
        with self.loading:
            if not self.loaded:
                self.load(tuple(map(numba.typeof, arguments)))
                self.loaded = True
        return self.dispatcher(*arguments)

    def load(self, signature: tuple[Any, ...]) -> None:
        try:
            self.dispatcher.enable_caching()
            try:
                self.dispatcher.compile(signature)
            except Exception:
                if self.dispatcher.signatures:
                    raise  # It was compiled, and only saving it failed.
                # A damaged pickle can raise anything. This empties the function's cache.
                self.dispatcher.recompile()
                self.dispatcher.compile(signature)
        # RuntimeError is how Numba says that it found no folder to write in.
        except (OSError, RuntimeError) as error:
            logger.warning("Compiled code cannot be kept for the next start: %s", error)
            if not self.dispatcher.signatures:
                self.dispatcher = self.new_dispatcher()
                self.dispatcher.compile(signature)


@typeof_impl.register(_Compiled)
def _type_of(function: _Compiled, _context: object) -> Any:
    """Lets a compiled function call itself."""
    return numba.typeof(function.dispatcher)  # type: ignore[no-untyped-call]


def shared(function: Function) -> Function:
    """Compiled as a part of its callers. From Python the function stays plain Python."""
    return register_jitable(error_model="numpy")(function)


def inlined(function: Function) -> Function:
    """As `shared`, and copied into each caller to save the call."""
    return register_jitable(error_model="numpy", forceinline=True)(function)


@contextmanager
def on_compiling(tell: Callable[[], None]) -> Iterator[None]:
    """Call `tell` once if anything within the block has to be compiled rather than loaded."""

    class Listener(event.Listener):
        told = False

        def on_start(self, _: object) -> None:
            if not self.told:
                self.told = True
                tell()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
