/** Options that every command takes. */
export interface CommonOptions {
  workspace?: string;
  json?: boolean;
}

/** Returns the exit code. A UserError that it throws is printed, and exits 2. */
type Handler = (options: never, args: string[]) => Promise<number> | number;

export interface CommandSpec {
  usage: string;
  summary: string;
  /** Flags as commander spells them, and what each does. */
  options?: Record<string, string>;
  examples: string[];
  /** Loaded only when it runs, so that --help is quick and no command can break another. */
  load: () => Promise<{ default: Handler }>;
}
