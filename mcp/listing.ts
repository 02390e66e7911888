// The SDK lists its tools' schemas as draft-07, which some clients refuse. The protocol's own dialect is 2020-12.
import type { Tool, ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';

export interface ToolDescription {
  title: string;
  description: string;
  inputSchema: z.ZodObject;
  outputSchema: z.ZodObject;
  annotations?: ToolAnnotations;
}

export function listingOf(tools: Record<string, ToolDescription>): Tool[] {
  return Object.entries(tools).map(([name, tool]) => ({
    name,
    ...tool,
    inputSchema: jsonSchemaOf(tool.inputSchema, 'input'),
    outputSchema: jsonSchemaOf(tool.outputSchema, 'output'),
  }));
}

/** It names no dialect: that means 2020-12, and a client whose validator knows only draft-07 can still load it. */
function jsonSchemaOf(schema: z.ZodObject, io: 'input' | 'output'): Tool['inputSchema'] {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io, target: 'draft-2020-12' });
  return rest as Tool['inputSchema'];
}
