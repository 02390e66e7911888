// The tools that Cyclegate gives a bare model: the files of one folder, and the browser.
import { lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import { cut, decodeText } from '../../config/text.js';
import { removeFile } from '../../store/file-moves.js';
import { scratchEnv } from '../../store/scratch.js';
import type { AgentHost, BrowserGrant, PlacedTask } from '../agent.js';
import { browserServer, WITHHELD_TOOLS } from '../browser.js';
import { agentEnvironment } from '../environment.js';
import { jsonSchemaOf } from '../schema.js';

const MOST_FILES = 1000;
const MOST_MATCHES = 100;
const LARGEST_FILE = 1_000_000;

export interface Tool {
  name: string;
  description?: string;
  parameters: object;
  /** What it throws is told to the model. */
  call: (input: unknown, timeoutMs: number) => string | Promise<string>;
}

export function fileTools({ folder, access }: PlacedTask): Tool[] {
  const path = z.string().transform((name) => within(folder, name));
  const reading = [
    tool('list_files', 'Lists the files in the folder.', {}, () => listFiles(folder).join('\n') || 'It is empty.'),
    tool('read_file', 'Reads a text file.', { path }, (input) => readText(input.path)),
    tool('search_files', 'Gives the file and line of each line that holds a text.', { text: z.string() }, ({ text }) =>
      search(folder, text),
    ),
  ];
  const writing = [
    tool('write_file', 'Writes a whole file.', { path, content: z.string() }, (input) =>
      write(input.path, input.content),
    ),
    tool(
      'edit_file',
      'Replaces a text that stands once in a file.',
      { path, old: z.string(), new: z.string() },
      (input) => {
        const parts = readText(input.path).split(input.old);
        if (parts.length !== 2) throw new Error(`That text stands ${parts.length - 1} times in the file.`);
        return write(input.path, parts.join(input.new));
      },
    ),
    tool('delete_file', 'Deletes a file.', { path }, (input) => {
      if (!lstatSync(input.path).isFile()) throw new Error('That is not a file.');
      removeFile(input.path);
      return 'Deleted.';
    }),
  ];
  return { answer: [], read: reading, write: [...reading, ...writing] }[access];
}

export async function browserTools(grant: BrowserGrant, { folder }: PlacedTask, host: AgentHost) {
  const [{ Client }, { StdioClientTransport }] = await Promise.all([
    import('@modelcontextprotocol/sdk/client/index.js'),
    import('@modelcontextprotocol/sdk/client/stdio.js'),
  ]);
  const env = { ...agentEnvironment(host.workspace.env, []), ...scratchEnv(host.scratch) };
  const client = new Client({ name: 'cyclegate', version: '1' });
  await client.connect(new StdioClientTransport({ ...browserServer(grant, host), cwd: folder, env, stderr: 'ignore' }));
  const offered = (await client.listTools()).tools.filter(({ name }) => !WITHHELD_TOOLS.includes(name));
  const tools = offered.map(({ name, description, inputSchema }): Tool => ({
    name,
    description,
    parameters: inputSchema,
    async call(input, timeout) {
      const { content } = await client.callTool({ name, arguments: input as Record<string, unknown> }, undefined, {
        timeout,
      });
      return (content as { text?: string }[]).map(({ text }) => text ?? '').join('\n');
    },
  }));
  return { tools, close: () => client.close() };
}

/** Every text file by its name, for a model that can call no tools. */
export function textFilesIn(folder: string): [name: string, text: string][] {
  return listFiles(folder).flatMap((name) => {
    const text = lstatSync(join(folder, name)).size > LARGEST_FILE ? '\0' : readText(join(folder, name));
    return text.includes('\0') ? [] : [[name, text]];
  });
}

export function write(path: string, content: string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return 'Written.';
}

/** The whole path of a name that stays in the folder and passes through no link. */
export function within(folder: string, name: string): string {
  const way = relative(folder, resolve(folder, name));
  const steps = way.split(sep);
  const isLink = (_: string, index: number) =>
    lstatSync(join(folder, ...steps.slice(0, index + 1)), { throwIfNoEntry: false })?.isSymbolicLink();
  if (steps[0] === '..' || isAbsolute(way) || steps.some(isLink))
    throw new Error(`"${cut(name, 100)}" is outside the folder. Give a path such as "index.html".`);
  return join(folder, way);
}

function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  use: (input: z.infer<z.ZodObject<Shape>>) => string,
): Tool {
  const schema = z.object(shape);
  const { $schema, ...parameters } = jsonSchemaOf(schema);
  return { name, description, parameters, call: (input) => use(schema.parse(input)) };
}

function listFiles(folder: string): string[] {
  const files: string[] = [];
  const folders = [''];
  for (const inner of folders) {
    for (const entry of readdirSync(join(folder, inner), { withFileTypes: true })) {
      if (entry.isFile()) files.push(inner + entry.name);
      if (entry.isDirectory() && !/^(\.git|node_modules)$/.test(entry.name)) folders.push(`${inner}${entry.name}/`);
    }
    if (files.length >= MOST_FILES) break;
  }
  return files.slice(0, MOST_FILES).sort();
}

function readText(path: string): string {
  if (lstatSync(path).size > LARGEST_FILE) throw new Error(`The file is larger than ${LARGEST_FILE} bytes.`);
  return decodeText(readFileSync(path));
}

function search(folder: string, wanted: string): string {
  const matches = textFilesIn(folder).flatMap(([name, text]) =>
    text
      .split('\n')
      .flatMap((line, index) => (line.includes(wanted) ? `${name}:${index + 1}: ${cut(line.trim(), 200)}` : [])),
  );
  return matches.slice(0, MOST_MATCHES).join('\n') || 'No line holds it.';
}
