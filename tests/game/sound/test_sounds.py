import os
import random
import sys
from typing import get_args

import numpy as np
import pygame
import pytest

from game.sound import SoundName, Sounds, chips_sound, speaker
from game.sound.names import CHARACTERS
from game.sound.recipes import synthesise
from game.sound.synthesis import RATE

NAMES = get_args(SoundName)


class Studio:
    """Stands in for the mixer's channels and the clock, and keeps all that is played."""

    def __init__(self):
        self.now = 0.0
        self.played = []

    def channel(self, _index):
        return Channel(self)

    def mixdown(self):
        total = np.zeros((round((self.now + 6) * RATE), 2))
        lateness = random.Random(1)
        for seconds, samples in self.played:
            start = round((seconds + lateness.uniform(0, 0.025)) * RATE)
            total[start : start + len(samples)] += np.abs(samples)
        return total


class Channel:
    def __init__(self, studio):
        self.studio, self.ends = studio, 0.0

    def play(self, sound):
        samples = pygame.sndarray.array(sound) / 32767
        self.studio.played.append((self.studio.now, samples))
        self.ends = self.studio.now + len(samples) / RATE + 0.025

    def get_busy(self):
        return self.studio.now < self.ends


@pytest.fixture
def studio(monkeypatch):
    studio = Studio()
    monkeypatch.setattr(pygame.mixer, "Channel", studio.channel)
    studio.sounds = Sounds(1.0, clock=lambda: studio.now)
    studio.sounds.warm(wait=True)
    yield studio
    studio.sounds.close()


def brightness(wave):
    power = np.abs(np.fft.rfft(wave)) ** 2
    return power @ np.fft.rfftfreq(len(wave), 1 / RATE) / power.sum()


@pytest.mark.parametrize("name", NAMES)
def test_every_sound_starts_and_ends_in_silence(name):
    wave = synthesise(name, CHARACTERS[name].takes - 1)
    assert np.abs(wave).max() == pytest.approx(1)
    assert wave[0] == wave[-1] == 0
    assert abs(wave.mean()) < 0.01


def test_cloth_muffles_a_lone_chip_and_clay_on_clay_clicks():
    on_cloth, on_clay = (brightness(synthesise(chips_sound(1, on_chips), 3)) for on_chips in (False, True))
    assert on_cloth < 1000 < 2500 < on_clay


def test_more_chips_sound_for_longer():
    lengths = [len(synthesise(chips_sound(count, False), 1)) for count in (4, 12, 60)]
    assert lengths[0] * 1.2 < lengths[1] < lengths[2] / 1.5


@pytest.mark.parametrize("name", ["felt", "rail"])
def test_a_die_is_heard_above_its_thud(name):
    wave = synthesise(name, 3)
    power = np.abs(np.fft.rfft(wave)) ** 2
    assert 0.25 < power[np.fft.rfftfreq(len(wave), 1 / RATE) > 1000].sum() / power.sum() < 0.8


def test_the_mix_never_clips_even_if_every_wave_lines_up(studio):
    chance = random.Random(2)
    for _ in range(1500):
        studio.now += chance.choice((0, 0.001, 0.009))
        studio.sounds.play(chance.choice(NAMES), chance.choice((1, 50)), chance.uniform(-3, 3))
    assert len(studio.played) > 200
    assert 0.3 < studio.mixdown().max() < 1


def test_clatter_never_crowds_out_the_chime(studio):
    for _ in range(3 * speaker.VOICES):
        studio.now += 0.009
        for name in ("die", "rail", "felt"):
            studio.sounds.play(name)
    studio.sounds.play("chime")
    samples = studio.played[-1][1]
    assert len(samples) > RATE
    assert np.abs(samples).max() == pytest.approx(CHARACTERS["chime"].level, abs=0.002)


def test_sounds_follow_strength_and_pan_and_never_repeat_exactly(studio):
    for strength, pan in ((1, -1), (0.2, 1), (1, 0), (1, 0)):
        studio.now += 1
        studio.sounds.play("chip", strength, pan)
    left, right, one, another = (samples for _, samples in studio.played)
    assert left[:, 0].std() > 2 * left[:, 1].std()
    assert right[:, 1].std() > 2 * right[:, 0].std()
    assert np.abs(left).max() > 2 * np.abs(right).max()
    assert brightness(one[:, 0]) != pytest.approx(brightness(another[:, 0]), rel=1e-4)


def test_the_device_is_opened_only_for_a_sound_that_will_be_heard():
    pygame.mixer.quit()
    sounds = Sounds(0.0)
    sounds.play("chip")
    sounds.volume = 0.5
    assert pygame.mixer.get_init() is None
    sounds.warm(wait=True)
    sounds.play("ascension")
    assert pygame.mixer.get_busy()
    sounds.close()
    sounds.play("chip")
    assert pygame.mixer.get_init() is None


def test_no_audio_device_means_silence(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sounds = Sounds(1.0)
    for name in NAMES:
        sounds.play(name)
    assert pygame.mixer.get_init() is None
    sounds.close()


@pytest.mark.skipif(sys.platform != "linux", reason="only ALSA is known to complain")
def test_a_driver_that_finds_no_device_prints_nothing(monkeypatch, capfd):
    def complain(*_, **__):
        os.write(2, b"cannot find card")
        raise pygame.error("no device")

    pygame.mixer.quit()
    monkeypatch.setattr(pygame.mixer, "init", complain)
    Sounds(1.0).warm()
    os.write(2, b"later")
    assert capfd.readouterr().err == "later"
