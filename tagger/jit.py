"""Runs kernels interpreted while the work is small, and compiled by numba once it is large.

Importing numba costs more than tagging a page, so a kernel is a plain function until it has
earned its compilation. To give the same result either way, a kernel reads array items through
`int()` before it multiplies them, masks its hashes, and uses `math.exp`, not `np.exp`.
"""

import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

PATIENCE = 0.5  # seconds that one kernel may spend interpreted, over the life of the process

_options: dict[Callable[..., Any], dict[str, bool]] = {}
_unchecked: set[Callable[..., Any]] = set()
_registered: set[Callable[..., Any]] = set()
_compiled: dict[Callable[..., Any], Callable[..., Any]] = {}
_spent: dict[Callable[..., Any], float] = {}
_lock = threading.Lock()
_forced: ContextVar[bool | None] = ContextVar("forced", default=None)


def kernel(function: Function) -> Function:
    """Mark a function that numba can compile. It stays a plain function; see `fastest`."""
    _options[function] = {}
    return function


def same_types(function: Function) -> Function:
    """Mark a kernel whose argument types never vary, so that numba need not check them.

    Checking some twenty arrays takes longer than tagging a sentence.
    """
    _unchecked.add(function)
    return kernel(function)


def inline(function: Function) -> Function:
    """Mark a kernel's helper that makes no array, and so needs no reference counting."""
    _options[function] = {"_nrt": False, "forceinline": True}
    return function


def fastest(function: Function, seconds: float) -> Function:
    """The kernel to call for a job that would take about `seconds` if interpreted."""
    if _forced.get() is False:
        return function
    if function not in _compiled:
        _spent[function] = _spent.get(function, 0.0) + seconds
        if _spent[function] < PATIENCE and not _forced.get():
            return function
        _compile(function)
    return cast(Function, _compiled[function])


@contextmanager
def forced(compiled: bool) -> Iterator[None]:
    """Have this thread's kernels all compiled, or all interpreted, whatever their jobs."""
    token = _forced.set(compiled)
    try:
        yield
    finally:
        _forced.reset(token)


def _compile(function: Callable[..., Any]) -> None:
    import numba
    from numba.extending import register_jitable

    with _lock:
        if function in _compiled:
            return
        for helper in _options.keys() - _registered:
            register_jitable(error_model="numpy", **_options[helper])(helper)
            _registered.add(helper)
        # numba's cache is keyed by name, and would miss an edit to a helper in another file.
        function.__qualname__ = f"{function.__name__}_{_fingerprint(function):08x}"
        compiled = numba.njit(function, nogil=True, error_model="numpy")
        with suppress(RuntimeError):  # no folder is writable, so each process compiles anew
            compiled.enable_caching()

        def first_call(*arguments: Any) -> Any:
            _compiled[function] = compiled.compile(tuple(map(numba.typeof, arguments)))
            return _compiled[function](*arguments)

        _compiled[function] = first_call if function in _unchecked else compiled


def _fingerprint(function: Callable[..., Any]) -> int:
    """A checksum of the code of a kernel, its helpers, and the constants that they use."""
    code = function.__code__
    parts: list[object] = [code.co_code, code.co_consts, code.co_names]
    for value in map(function.__globals__.get, code.co_names):
        if isinstance(value, int | float):
            parts.append(value)
        elif callable(value) and value in _options:
            parts.append(_fingerprint(value))
    return zlib.crc32(repr(parts).encode())
