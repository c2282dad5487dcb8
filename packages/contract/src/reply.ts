import { toErrorBody } from './errors';

/** What an action answers, ready to become MCP content. The text is made once, where the data is. */
export interface Reply {
  text: string;
  isError?: true;
  image?: { data: string; mimeType: string };
}

export function jsonReply(body: unknown): Reply {
  return { text: JSON.stringify(body) };
}

export function errorReply(error: unknown): Reply {
  return { ...jsonReply({ error: toErrorBody(error) }), isError: true };
}
