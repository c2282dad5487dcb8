import {
  didYouMean,
  ERROR_CODES,
  type ErrorBody,
  isBase64,
  isRecord,
  jsonReply,
  LIMITS,
  Refusal,
  type Reply,
} from '@cocos-mcp/contract';

/** An answer as it came. Games prove nothing about themselves, so no field is trusted. */
export type Answer = Record<string, unknown>;

function errorOf({ code, message, next, unknown }: Record<string, unknown>): ErrorBody {
  const { name, known } = isRecord(unknown) ? unknown : { name: undefined, known: undefined };
  const names = Array.isArray(known) ? known.map((each) => String(each).slice(0, 500)).slice(0, 2000) : [];
  // A lone candidate is right however far it is, such as the full path of a node that was given by name.
  const lone = names.length === 1 && names[0]?.endsWith(`/${name}`);
  const hint = lone ? ` Did you mean ${JSON.stringify(names[0])}?` : didYouMean(String(name), names);
  return {
    code: ERROR_CODES.find((each) => each === code) ?? 'GAME_ERROR',
    message: `${message}${hint}`,
    next: typeof next === 'string' ? next : undefined,
  };
}

export function toReply({ result, error, image }: Answer): Reply {
  const body = isRecord(result) ? result : {};
  let reply = typeof result === 'string' ? { text: result } : jsonReply(body);
  if (isRecord(error)) reply = { ...jsonReply({ error: errorOf(error), ...body }), isError: true };
  // As with a write, a value that did not land is an error.
  else if (body.status === 'partial') reply = { ...reply, isError: true };
  if (reply.text.length > LIMITS.replyCharacters) {
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `The call ran, but its answer has ${reply.text.length} characters and the limit is ${LIMITS.replyCharacters}.`,
      'Ask for less: one component, smaller watched values or fewer samples.',
    );
  }
  if (image === undefined) return reply;
  if (!isBase64(image)) throw new Refusal('GAME_ERROR', 'The canvas gave no image.');
  return { ...reply, image: { data: image, mimeType: 'image/png' } };
}
