export interface Entry {
  term: string;
  clue: string;
}

export interface Topic {
  name: string;
  about: string;
  emoji: string;
  entries: Entry[];
}

/** What the sample agent puts into index.html for the page's script to read. */
export interface Content {
  summary: string;
  topic: Topic;
  storageKey: string;
  seed: number;
}
