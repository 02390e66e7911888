import { z } from 'zod';

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** Draft 7, since Claude Code rejects draft 2020-12. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
}

/** As OpenAI's strict mode wants it: every key required and no other allowed. What was optional may be null. */
export function strictSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema, ...strict } = z.toJSONSchema(schema, {
    io: 'input',
    target: 'draft-7',
    override({ jsonSchema }) {
      for (const unsupported of ['default', 'minLength', 'maxLength']) delete jsonSchema[unsupported];
      const { properties, required = [] } = jsonSchema;
      if (!properties) return;
      for (const [key, value] of Object.entries(properties))
        if (!required.includes(key)) properties[key] = { anyOf: [value as JsonSchema, { type: 'null' }] };
      Object.assign(jsonSchema, { required: Object.keys(properties), additionalProperties: false });
    },
  });
  return strict;
}
