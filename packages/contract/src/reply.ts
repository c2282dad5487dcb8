import { Refusal, toErrorBody } from './errors';
import { LIMITS } from './limits';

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

/** Replies page and shorten, but one monstrous name can outgrow that, and a client would cut the reply in silence. */
export function withinLimit(reply: Reply): Reply {
  if (reply.text.length <= LIMITS.replyCharacters) return reply;
  throw new Refusal(
    'LIMIT_EXCEEDED',
    `The reply would have ${reply.text.length} characters, and the limit is ${LIMITS.replyCharacters}. It starts: ${reply.text.slice(0, 300)}`,
    'Ask for less, or shorten the long value in the file.',
  );
}

/** A client rejects the whole result over an image that is not. */
export function isBase64(data: unknown): data is string {
  return typeof data === 'string' && data.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(data);
}
