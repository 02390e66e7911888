import { closest, distance } from 'fastest-levenshtein';
import { parse as parseJson, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { z } from 'zod';
import { distinct, joined, mapText, verbatim, type Text } from '../language/text.js';
import { UserError } from './errors.js';
import { translationOf } from './issue-messages.js';
import { DEEPEST_JSON, isTooDeep, TOO_DEEP } from './json.js';
import { settingsSchema, type Settings } from './settings.js';
import { cut } from './text.js';
import { readUserFile } from './user-file.js';

const MOST_FAULTS = 5;

/** The file's own content, before defaults. Comments and trailing commas are allowed. */
export function readSettingsFile(path: string): unknown {
  const text = readUserFile(path);
  if (text === undefined) return {};
  if (isTooDeep(text))
    throw new UserError(
      {
        en: `Cannot read ${path}: ${TOO_DEEP}.`,
        ko: `${path} 파일을 읽을 수 없습니다. 중첩이 ${DEEPEST_JSON}단계를 넘습니다.`,
      },
      { en: 'Check that it is the right file.', ko: '맞는 파일인지 확인하세요.' },
    );
  const errors: ParseError[] = [];
  const content: unknown = parseJson(text, errors, { allowTrailingComma: true });
  if (!errors[0]) return content;
  const line = text.slice(0, errors[0].offset).split('\n').length;
  const fault = printParseErrorCode(errors[0].error)
    .replace(/(?<=.)[A-Z]/g, ' $&')
    .toLowerCase();
  throw new UserError(
    {
      en: `${path} is not valid JSON: ${fault} on line ${line}.`,
      ko: `${path} 파일이 올바른 JSON이 아닙니다. ${line}번째 줄: ${fault}`,
    },
    {
      en: 'Mend that line. Names and text need straight double quotes, and a backslash is written twice.',
      ko: '그 줄을 고치세요. 이름과 문자열은 곧은 큰따옴표로 감싸고 역슬래시는 두 번 적습니다.',
    },
  );
}

export function parseSettings(content: unknown, source: string): Settings {
  const result = settingsSchema.safeParse(content);
  if (result.success) return result.data;
  const inKorean = settingsSchema.safeParse(content, { error: z.locales.ko().localeError }).error?.issues ?? [];
  const faults = result.error.issues
    .slice(0, MOST_FAULTS)
    .flatMap((issue, index) => {
      const { message } = issue;
      return describe(issue, translationOf(message) ?? { en: message, ko: inKorean[index]?.message ?? message });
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

function describe(issue: z.core.$ZodIssue, message: Text): { what: Text; remedy: Text }[] {
  const nameOf = (path: PropertyKey[]) => `"${cut(z.core.toDotPath(path), 80)}"`;
  if (issue.code !== 'unrecognized_keys') {
    const name = issue.path.length > 0 ? verbatim(nameOf(issue.path)) : { en: 'the file', ko: '파일의 최상위' };
    const remedy = {
      en: `Correct ${name.en}; docs/settings.md lists what it takes.`,
      ko: `${name.ko} 값을 고치세요. 쓸 수 있는 값은 docs/settings.md에 있습니다.`,
    };
    return [{ what: joined([name, message], ': '), remedy }];
  }
  const known = keysAt(issue.path);
  return issue.keys.map((key) => {
    const nearest = closest(cut(key, 80), known);
    const isTypo =
      nearest !== key && distance(cut(key, 80).toLowerCase(), nearest.toLowerCase()) <= Math.max(2, nearest.length / 2);
    const remedy = isTypo
      ? {
          en: `Did you mean ${nameOf([...issue.path, nearest])}?`,
          ko: `혹시 ${nameOf([...issue.path, nearest])} 키인가요?`,
        }
      : known.includes(key)
        ? {
            en: 'It belongs to another "type": set that, or remove it.',
            ko: '다른 "type"의 설정입니다. type을 바꾸거나 이 키를 지우세요.',
          }
        : {
            en: `Remove it. Known here: ${known.join(', ')}.`,
            ko: `이 키를 지우세요. 여기에 쓸 수 있는 키: ${known.join(', ')}.`,
          };
    return {
      what: { en: `unknown key ${nameOf([...issue.path, key])}`, ko: `알 수 없는 키 ${nameOf([...issue.path, key])}` },
      remedy,
    };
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
