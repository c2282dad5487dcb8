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
