import { isRecord } from '@cocos-mcp/contract';

/** A WebSocket message from a Worker or a game. Nothing unless it is a JSON object. */
export function parseFrame(text: string): Record<string, unknown> | undefined {
  try {
    const frame: unknown = JSON.parse(text);
    return isRecord(frame) ? frame : undefined;
  } catch {
    return undefined;
  }
}

/** A client rejects the whole result over an image that is not. */
export function isBase64(data: unknown): data is string {
  return typeof data === 'string' && data.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(data);
}
