"""The synthesis recipe of each sound."""

import zlib
from collections.abc import Callable

import numpy as np

from game.sound.names import CHARACTERS, SoundName
from game.sound.synthesis import Take, Wave, clock, finished, mix

_PITCH_RANGE = 0.07

# Clay is dense and dead: high, inharmonic modes that are gone in a few milliseconds.
_CLAY = (
    (1150, 0.3, 0.004),
    (2650, 0.9, 0.006),
    (4300, 1.0, 0.0055),
    (6150, 0.55, 0.004),
    (8900, 0.25, 0.002),
)
_RESIN = ((1900, 0.45, 0.003), (3350, 1.0, 0.004), (5200, 0.7, 0.003), (7600, 0.35, 0.002))
_WOOD = ((185, 0.7, 0.022), (410, 1.0, 0.017), (730, 0.7, 0.011), (1280, 0.5, 0.007), (2200, 0.25, 0.004))
# The upper modes carry the thud on laptop speakers, which play nothing of the lowest.
_CLOTH_ON_BOARD = ((125, 0.7, 0.02), (245, 1.0, 0.013), (470, 0.75, 0.008), (880, 0.35, 0.005))
# A die's corner reaches the board through the cloth, and taps it.
_TAP = ((780, 0.5, 0.005), (1350, 0.7, 0.004), (2100, 0.5, 0.003))
_D4, _A4, _D5, _A5, _D6 = 293.66, 440.0, 587.33, 880.0, 1174.66


def synthesise(name: SoundName, take: int) -> Wave:
    """One version of a sound, always the same, with a peak of 1."""
    takes = CHARACTERS[name].takes
    pitch = 1 + _PITCH_RANGE * (2 * take + 1 - takes) / takes
    chance = np.random.default_rng([zlib.crc32(name.encode()), take])
    return finished(_RECIPES[name](Take(chance, pitch)))


def _clay(take: Take) -> Wave:
    return mix((0, take.ring(_CLAY, 0.06)), (0, 1.3 * take.burst(4500, 1.1, 0.0014)))


def _resin(take: Take) -> Wave:
    return mix((0, take.ring(_RESIN, 0.09)), (0, 1.4 * take.burst(3800, 1.3, 0.001)))


def _thud(take: Take) -> Wave:
    return mix((0, take.ring(_CLOTH_ON_BOARD, 0.06, 0.0008)), (0, 0.9 * take.burst(1100, 1.3, 0.005, 0.0005)))


def _clatter(take: Take, click: Callable[[Take], Wave], count: int, gap: float) -> Wave:
    """Something that bounces to rest: each click is sooner and fainter than the last."""
    gaps = gap * 0.8 ** np.arange(count) * take.chance.uniform(0.7, 1.3, count)
    starts = (np.cumsum(gaps) - gaps[0]).tolist()
    return mix(*((start, click(take) * 0.62**index) for index, start in enumerate(starts)))


def _close(take: Take, wave: Wave) -> Wave:
    return take.in_room(wave, 0.03, 0.06)


def _bell(take: Take, hertz: float, decay: float) -> Wave:
    partials = ((1.0, 1.0, 1.0), (1.003, 0.3, 1.0), (2.0, 0.22, 0.55), (3.01, 0.07, 0.3), (4.2, 0.04, 0.12))
    return take.ring([(hertz * ratio, level, decay * life) for ratio, level, life in partials], attack=0.003)


def _scatter(take: Take, count: int, seconds: float, bunching: float) -> Wave:
    """So many clay clicks within some seconds. With `bunching` above 1 they thin out and fade."""
    clicks = [
        _clay(Take(take.chance, take.pitch * take.chance.uniform(0.88, 1.1))) for _ in range(min(count, 6))
    ]
    shares = np.sort(take.chance.uniform(0, 1, count)) ** bunching
    fading = 0.75 if bunching > 1 else 0.0
    return mix(
        *(
            (
                share * seconds,
                clicks[index % len(clicks)] * take.chance.uniform(0.4, 1) * (1 - fading * share),
            )
            for index, share in enumerate(shares.tolist())
        )
    )


def _rim(take: Take, seconds: float, first: float, last: float) -> Wave:
    """A chip circling on its rim: a whirr whose beat quickens from `first` to `last` a second."""
    time = clock(seconds)
    beats = np.cumsum(first * (last / first) ** ((time / seconds) ** 2)) / len(time) * seconds
    swell = (
        np.minimum(time / 0.02, 1) * (0.45 + 0.55 * time / seconds) * np.minimum((seconds - time) / 0.02, 1)
    )
    return np.asarray(take.hiss(seconds, 1500, 1.0) * np.sin(np.pi * beats) ** 6 * swell)


def _pat(take: Take) -> Wave:
    """Cloth smothers the ring of clay, and leaves a soft slap."""
    slap = take.burst(850, 1.0, 0.006, 0.0008)
    return _close(
        take, mix((0, slap), (0, 0.25 * take.ring([(330, 1, 0.007), (610, 0.7, 0.005)], 0.08, 0.001)))
    )


def _chip(take: Take) -> Wave:
    return _close(take, _clatter(take, _clay, 2, 0.024))


def _few(take: Take) -> Wave:
    return _close(take, mix((0, 0.9 * _pat(take)), (0.002, _clatter(take, _clay, 3, 0.022))))


def _stack(take: Take) -> Wave:
    deeper = Take(take.chance, take.pitch * 0.88)
    return _close(take, mix((0, 0.7 * _thud(take)), (0.003, _scatter(deeper, 11, 0.17, 1.6))))


def _heap(take: Take) -> Wave:
    deeper = Take(take.chance, take.pitch * 0.76)
    return _close(take, mix((0, 1.3 * _thud(deeper)), (0.004, _scatter(deeper, 44, 0.55, 1.8))))


def _wobble(take: Take) -> Wave:
    return _rim(take, 0.42, 14, 46)


def _riffle(take: Take) -> Wave:
    """Two halves are set apart, zip together, and are squared."""
    zipping = [
        (0.42 + 0.032 * index, _clay(Take(take.chance, take.pitch * (0.9 + index / 50))))
        for index in range(11)
    ]
    return _close(take, mix((0.12, 0.5 * _few(take)), *zipping, (0.9, 0.7 * _few(take))))


def _spin(take: Take) -> Wave:
    return _close(take, mix((0, 0.5 * _clay(take)), (0.02, _rim(take, 1.5, 7, 48)), (1.52, _pat(take))))


def _rake(take: Take) -> Wave:
    time = clock(0.62)
    drag = take.hiss(0.62, 1300, 1.4) * np.sin(np.pi * time / 0.62) ** 2
    knock = take.ring(_WOOD, 0.04, 0.0004)
    return _close(
        take, mix((0.2, 0.3 * knock), (0.22, 1.1 * drag), (0.22, 0.45 * _scatter(take, 16, 0.55, 1)))
    )


def _slide(take: Take) -> Wave:
    time = clock(0.3)
    nap = 1 + 0.5 * take.hiss(0.3, 45, 1.0)
    swell = np.sin(np.pi * (time / 0.3) ** 0.55) ** 2
    return np.asarray((take.hiss(0.3, 1900, 1.2) + 0.5 * take.hiss(0.3, 450, 1.0)) * nap * swell)


def _felt(take: Take) -> Wave:
    return _close(
        take, mix((0, 0.3 * _thud(take)), (0, take.ring(_TAP, 0.09, 0.0003)), (0, 0.4 * _resin(take)))
    )


def _rail(take: Take) -> Wave:
    return _close(take, mix((0, 0.5 * take.ring(_WOOD, 0.04, 0.0004)), (0, _resin(take))))


def _die(take: Take) -> Wave:
    return _close(take, _resin(take))


def _chips(take: Take) -> Wave:
    return _close(take, mix((0, _resin(take)), (0.002, 0.7 * _clatter(take, _clay, 4, 0.02))))


def _rattle(take: Take) -> Wave:
    """One shake. A cupped hand takes the edge off the clicks and adds a hollow note."""
    muffled = Take(take.chance, take.pitch * 0.78)
    starts = [0.0, *take.chance.uniform(0.008, 0.085, 4).tolist()]
    clicks = [(start, _resin(muffled) * take.chance.uniform(0.35, 1.0)) for start in starts]
    hollow = [(start, take.ring([(760, 0.25, 0.007)], 0.08)) for start in starts]
    return _close(take, mix(*clicks, *hollow))


def _payout(take: Take) -> Wave:
    glint = _bell(Take(take.chance), _D6 * float(take.chance.choice([1.0, 1.5, 2.0])), 0.07)
    return _close(take, mix((0, _clatter(take, _clay, 3, 0.022)), (0.004, 0.22 * glint)))


def _chime(take: Take) -> Wave:
    return take.in_room(mix((0, 0.8 * _bell(take, _D5, 0.2)), (0.13, _bell(take, _A5, 0.26))), 0.18, 0.15)


def _refusal(take: Take) -> Wave:
    def tick(hertz: float) -> Wave:
        return take.ring([(hertz, 1.0, 0.018), (hertz * 2.3, 0.35, 0.008)], attack=0.001)

    return _close(take, mix((0, tick(392)), (0.085, 0.85 * tick(311))))


def _ping(take: Take) -> Wave:
    note = _bell(take, _D6, 0.09)
    return take.in_room(mix((0, note), (0.16, 0.25 * note)), 0.1, 0.12)


def _ascension(take: Take) -> Wave:
    """A choir of open fifths that gathers from below, and bells at its height."""
    time = clock(3.6)
    choir = np.zeros(len(time))
    for index, hertz in enumerate((_D4 / 2, _A4 / 2, _D4, _A4, _D5, _D5 * 1.25)):
        swell = np.sin(np.pi * np.clip((time - index * 0.2) / (3.6 - index * 0.2), 0, 1)) ** 2
        for drift in (0.997, 1.003):
            phase = 2 * np.pi * hertz * drift * time + take.chance.uniform(0, 2 * np.pi)
            choir += swell * np.sin(phase + 0.9 * swell * np.sin(phase)) / (2 + index * 0.5)
    bells = [(1.6 + 0.16 * step, 0.6 * _bell(take, hertz, 0.4)) for step, hertz in enumerate((_D5, _A5, _D6))]
    return take.in_room(mix((0, choir), *bells), 0.25, 0.25)


_RECIPES: dict[SoundName, Callable[[Take], Wave]] = {
    "chip": _chip,
    "pat": _pat,
    "few": _few,
    "stack": _stack,
    "heap": _heap,
    "wobble": _wobble,
    "riffle": _riffle,
    "spin": _spin,
    "rake": _rake,
    "slide": _slide,
    "felt": _felt,
    "rail": _rail,
    "die": _die,
    "chips": _chips,
    "rattle": _rattle,
    "chime": _chime,
    "refusal": _refusal,
    "payout": _payout,
    "ping": _ping,
    "ascension": _ascension,
}
