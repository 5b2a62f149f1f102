"""The made-up names on passes: a title, a quality, an animal and a number, such as Captain Ember Otter 42.

Any three may meet on a big screen, beside a stranger or a child. So no word here is about a body, a skin colour, a
gender, a people, a faith or a real regime, and no animal is a common insult or innuendo. Both teams draw from the
same words, which are neither good nor wicked, so that they suit any theme.
"""

import secrets
from collections.abc import Collection

from engine.errors import BoothError

TITLES = """
Captain Admiral Ranger Champion Marshal Scout Pilot Navigator Voyager Explorer Pioneer Pathfinder Commodore Cadet
Skipper Herald Keeper Detective Inspector Aviator Astronaut Inventor Archer Mentor Envoy Lookout Wayfinder Stargazer
Mariner Doctor Professor Agent Conjurer Alchemist Jester Juggler Acrobat Tinkerer Wanderer Collector Curator Drummer
Maestro Scribe Courier
"""
QUALITIES = """
Ember Solar Lunar Stellar Cosmic Astral Aurora Comet Meteor Nova Orbit Zenith Dawn Sunrise Daybreak Starlight Moonbeam
Sunbeam Beacon Lantern Spark Radiant Gleaming Shining Dazzling Brilliant Brave Bold Daring Fearless Mighty Steadfast
Clever Nimble Swift Rapid Turbo Dashing Soaring Lucky Merry Jolly Plucky Topaz Opal Quartz Granite Marble Titanium
Platinum Chrome Summit Alpine Glacier River Ocean Harbour Meadow Forest Cedar Maple Willow Clover Breeze Zephyr Cloud
Prism Echo Tempo Quantum Photon Laser Pixel Twilight Dusk Eclipse Mist Volcano Frost Blizzard Icicle Thunder Tempest
Cyclone Whirlwind Bramble Thistle Riddle Enigma Cipher Mirage Flint Clockwork Atomic Plasma Neon Magnet Gravity
"""
ANIMALS = """
Otter Falcon Lynx Badger Heron Dolphin Penguin Puffin Osprey Kestrel Condor Albatross Pelican Toucan Macaw Parakeet
Flamingo Ibis Egret Crane Stork Swan Raven Jackdaw Starling Sparrow Finch Wren Lark Owl Kingfisher Sandpiper Curlew
Plover Petrel Cormorant Quail Pheasant Emu Ostrich Lion Tiger Leopard Cheetah Jaguar Puma Ocelot Bobcat Caracal Serval
Mongoose Meerkat Marten Ermine Hedgehog Porcupine Armadillo Pangolin Aardvark Tapir Okapi Giraffe Gazelle Impala
Antelope Oryx Ibex Elk Caribou Reindeer Bison Llama Alpaca Koala Wombat Wallaby Quokka Platypus Echidna Chipmunk
Marmot Capybara Chinchilla Dormouse Hare Narwhal Sailfish Porpoise Marlin Barracuda Stingray Manta Seahorse Octopus
Nautilus Lobster Turtle Tortoise Gecko Iguana Chameleon Salamander Axolotl Newt Cobra Mantis Firefly Dragonfly Scarab
Griffin Phoenix Pegasus Raptor
"""

NUMBERS = [number for number in range(10, 100) if number not in (14, 18, 28, 69, 88)]  # those are insults or innuendo
LONGEST_PASS_NAME = 32  # characters, to fit a sticker and a line of the TV
MOST_NAMES = 200_000  # of over 400,000, so that a free one is soon drawn

WORDS = (TITLES.split(), QUALITIES.split(), ANIMALS.split())


def without_number(name: str) -> str:
    return name.rstrip(" 0123456789")


def new_names(count: int, taken: Collection[str]) -> list[str]:
    """Draw names whose words differ from each other's, and from those that are taken.

    The number is for laptops that know nothing of each other's passes. With 1,000 each, they would share two names
    without it. With it they share one in about one event of 40.
    """
    if len(taken) + count > MOST_NAMES:
        raise BoothError(f"An event can have at most {MOST_NAMES:,} passes.")
    used, names = set(map(without_number, taken)), list[str]()
    while len(names) < count:
        words = " ".join(map(secrets.choice, WORDS))
        name = f"{words} {secrets.choice(NUMBERS)}"
        if words not in used and len(name) <= LONGEST_PASS_NAME:
            used.add(words)
            names.append(name)
    return names
