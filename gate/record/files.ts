// Files that go into a page and come out of it.
import type { Control } from './view.js';

/** The role of a file input, or of the label that stands for a hidden one. */
export const FILE_INPUT = 'file input';
export const FILES_BINDING = '__cyclegateFiles';

/** What a page's file chooser asks for. */
export interface Chooser {
  accept: string;
  multiple: boolean;
}

export interface FileContent {
  name: string;
  type: string;
  base64: string;
}

/** A made-up file is recorded whole, and one of the user's own by its path. */
export type ChosenFile = FileContent | { name: string; path: string };

export interface Download {
  name: string;
  /** Absent for a file that the page made itself. */
  url?: string;
  /** An HTTP status, or what is wrong with the file. Absent when it went well. */
  failure?: `HTTP ${number}` | 'revoked' | 'page' | 'slip';
}

/** What the probe sends through the binding. */
export type FileEvent = { chooser: Chooser } | { download: Download };

export function isFileInput({ role }: Control): boolean {
  return role === FILE_INPUT;
}

export function isMadeUp(file: ChosenFile): file is FileContent {
  return 'base64' in file;
}
