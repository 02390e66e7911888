import type { Topic } from './page/content.js';

/** Each is a script in page/apps/. */
export const KINDS = {
  quiz: { noun: 'Quiz', pitch: (about: string) => `Pick the right answer from three, in five questions on ${about}.` },
  pairs: {
    noun: 'Pairs',
    pitch: (about: string) => `Match each name to its clue in as few tries as you can. Today: ${about}.`,
  },
  cards: {
    noun: 'Flashcards',
    pitch: (about: string) => `Turn over cards on ${about}. The ones you miss come round again.`,
  },
  spell: { noun: 'Anagrams', pitch: (about: string) => `Unscramble the names of ${about}, with a clue for each.` },
  knockout: {
    noun: 'Knockout',
    pitch: (about: string) => `Eight ${about} meet two at a time, until only your favourite is left.`,
  },
};

const topic = (name: string, about: string, emoji: string, clues: Record<string, string>): Topic => ({
  name,
  about,
  emoji,
  entries: Object.entries(clues).map(([term, clue]) => ({ term, clue })),
});

export const TOPICS = [
  topic('Planet', 'planets', '🪐', {
    Mercury: 'Closest to the Sun',
    Venus: 'The hottest surface',
    Earth: 'Mostly covered by ocean',
    Mars: 'Red with rust',
    Jupiter: 'The largest of all',
    Saturn: 'The brightest rings',
    Uranus: 'Rolls along on its side',
    Neptune: 'Farthest from the Sun',
  }),
  topic('Spice', 'spices', '🌶️', {
    Saffron: 'Threads from a crocus',
    Cinnamon: 'Rolled tree bark',
    Vanilla: 'The pod of an orchid',
    Clove: 'A dried flower bud',
    Turmeric: 'Stains everything yellow',
    Paprika: 'Ground red peppers',
    Mace: 'The coat of a nutmeg',
    Wasabi: 'Green heat beside sushi',
  }),
  topic('Capital', 'capital cities', '🏛️', {
    Seoul: 'South Korea',
    Lisbon: 'Portugal',
    Nairobi: 'Kenya',
    Ottawa: 'Canada',
    Canberra: 'Australia',
    Lima: 'Peru',
    Hanoi: 'Vietnam',
    Oslo: 'Norway',
  }),
  topic('Bird', 'birds', '🦉', {
    Ostrich: 'Lays the largest egg',
    Penguin: 'Flies only under water',
    Flamingo: 'Pink from its food',
    Owl: 'Hunts at night in silence',
    Pelican: 'Fishes with a pouch',
    Peacock: 'Fans a train of eyes',
    Cuckoo: 'Lays in the nests of others',
    Toucan: 'A huge, bright bill',
  }),
  topic('Element', 'chemical elements', '⚗️', {
    Helium: 'Lifts party balloons',
    Carbon: 'Both soot and diamond',
    Neon: 'Glows red in signs',
    Iron: 'Most of any steel',
    Copper: 'Turns roofs green',
    Silicon: 'The base of most chips',
    Sodium: 'The metal in table salt',
    Oxygen: 'A fifth of the air',
  }),
  topic('Orchestra', 'instruments', '🎻', {
    Violin: 'Bowed under the chin',
    Cello: 'Bowed between the knees',
    Oboe: 'Gives the tuning note',
    Tuba: 'The lowest brass',
    Harp: 'Plucked, with seven pedals',
    Timpani: 'Drums that are tuned',
    Piccolo: 'A half-size flute',
    Trombone: 'Played with a slide',
  }),
  topic('Pasta', 'pasta shapes', '🍝', {
    Farfalle: 'Butterflies',
    Penne: 'Tubes cut like a quill',
    Fusilli: 'Corkscrews',
    Orzo: 'Looks like rice',
    Ravioli: 'Filled squares',
    Lasagne: 'Sheets baked in layers',
    Bucatini: 'Long, with a hole inside',
    Linguine: 'Little tongues',
  }),
  topic('Ocean', 'sea creatures', '🐙', {
    Octopus: 'Eight arms, three hearts',
    Narwhal: 'A whale with a tusk',
    Seahorse: 'The father gives birth',
    Oyster: 'May hide a pearl',
    Otter: 'Cracks shells with a stone',
    Coral: 'Builds reefs',
    Manta: 'The largest ray',
    Krill: 'What blue whales eat',
  }),
];

/** Each accent has a contrast of at least 4.5 to 1 against white and against its own paper. */
export const PALETTES = [
  { accent: '#0f6b5c', paper: '#eef7f3' },
  { accent: '#9a3412', paper: '#fdf4ea' },
  { accent: '#4338ca', paper: '#f1f1fd' },
  { accent: '#9d174d', paper: '#fdf1f5' },
  { accent: '#155e9c', paper: '#edf5fb' },
  { accent: '#4d5f10', paper: '#f6f7e8' },
  { accent: '#6b21a8', paper: '#f8f1fc' },
];
