import { closest, distance } from 'fastest-levenshtein';
import { parse as parseJson, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { z } from 'zod';
import { LANGUAGES, type Language } from '../language/languages.js';
import { say } from '../language/say.js';
import { distinct, eachLanguage, joined, mapText, verbatim, type Text } from '../language/text.js';
import { UserError } from './errors.js';
import { translationOf } from './issue-messages.js';
import { DEEPEST_JSON, isTooDeep } from './json.js';
import { settingsSchema, type Settings } from './settings.js';
import { cut } from './text.js';
import { readUserFile } from './user-file.js';

const MOST_FAULTS = 5;

/** The file's own content, before defaults. Comments and trailing commas are allowed. */
export function readSettingsFile(path: string): unknown {
  const text = readUserFile(path);
  if (text === undefined) return {};
  if (isTooDeep(text)) throw new UserError(say.settings.tooDeep(path, DEEPEST_JSON), say.settings.checkFile);
  const errors: ParseError[] = [];
  const content: unknown = parseJson(text, errors, { allowTrailingComma: true });
  if (!errors[0]) return content;
  const line = text.slice(0, errors[0].offset).split('\n').length;
  const fault = printParseErrorCode(errors[0].error)
    .replace(/(?<=.)[A-Z]/g, ' $&')
    .toLowerCase();
  throw new UserError(say.settings.invalidJson(path, fault, line), say.settings.mendLine);
}

export function parseSettings(content: unknown, source: string): Settings {
  const result = settingsSchema.safeParse(content);
  if (result.success) return result.data;
  const reworded = zodMessagesFor(content);
  const faults = result.error.issues
    .slice(0, MOST_FAULTS)
    .flatMap((issue, index) => {
      const inZodsWords = eachLanguage((language) => reworded.get(language)?.[index] ?? issue.message);
      return describe(issue, translationOf(issue.message) ?? inZodsWords);
    })
    .slice(0, MOST_FAULTS);
  const listed = joined(
    faults.map(({ what }) => what),
    '; ',
  );
  throw new UserError(
    mapText(listed, (what) => `${source}: ${what}.`),
    joined(distinct(faults.map(({ remedy }) => remedy))),
  );
}

/** zod words an issue as it parses, so each language parses again. */
function zodMessagesFor(content: unknown): Map<Language, string[] | undefined> {
  const locales: Partial<Record<string, typeof z.locales.en>> = z.locales;
  return new Map(
    LANGUAGES.map((language) => {
      const { error } = settingsSchema.safeParse(content, { error: locales[language]?.().localeError });
      return [language, error?.issues.map(({ message }) => message)];
    }),
  );
}

function describe(issue: z.core.$ZodIssue, message: Text): { what: Text; remedy: Text }[] {
  const nameOf = (path: PropertyKey[]) => `"${cut(z.core.toDotPath(path), 80)}"`;
  if (issue.code !== 'unrecognized_keys') {
    const name = issue.path.length > 0 ? verbatim(nameOf(issue.path)) : say.settings.theFile;
    const remedy = say.settings.correct(name);
    return [{ what: joined([name, message], ': '), remedy }];
  }
  const known = keysAt(issue.path);
  return issue.keys.map((key) => {
    const nearest = closest(cut(key, 80), known);
    const isTypo =
      nearest !== key && distance(cut(key, 80).toLowerCase(), nearest.toLowerCase()) <= Math.max(2, nearest.length / 2);
    const remedy = isTypo
      ? say.settings.didYouMean(nameOf([...issue.path, nearest]))
      : known.includes(key)
        ? say.settings.otherType
        : say.settings.removeKey(known.join(', '));
    return { what: say.settings.unknownKey(nameOf([...issue.path, key])), remedy };
  });
}

type JsonSchema = z.core.JSONSchema.BaseSchema;

export function settingsJsonSchema(): JsonSchema {
  return z.toJSONSchema(settingsSchema, { io: 'input', target: 'draft-7' });
}

function keysAt(path: PropertyKey[]): string[] {
  const variants = (schema: JsonSchema) => schema.oneOf ?? schema.anyOf ?? [schema];
  let schemas = [settingsJsonSchema()];
  for (const step of path) {
    const inner = schemas.map((schema) =>
      typeof step === 'number' ? schema.items : (schema.properties?.[String(step)] ?? schema.additionalProperties),
    );
    schemas = inner.filter((schema) => schema !== undefined).flatMap((schema) => variants(schema as JsonSchema));
  }
  const keysOf = ({ properties, propertyNames }: JsonSchema) =>
    properties ? Object.keys(properties) : ((propertyNames as JsonSchema | undefined)?.enum ?? []).map(String);
  return [...new Set(schemas.flatMap(keysOf))].filter((key) => key !== '$schema');
}
