import type { EditorPort } from '../ports/editor';

export const MAX_MESSAGE = 1000;
const MAX_ERRORS = 5;

export function clipped(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit)}… (${text.length} characters)` : text;
}

/** The errors in the editor's console since a time, each once. */
export async function errorsSince(editor: EditorPort, time: number): Promise<string[]> {
  const errors = (await editor.logs(time)).filter(({ level }) => level === 'error');
  const messages = [...new Set(errors.map(({ message }) => clipped(message, MAX_MESSAGE / 2)))];
  const more = messages.length - MAX_ERRORS;
  return more > 0 ? [...messages.slice(0, MAX_ERRORS), `and ${more} more: see project_query logs`] : messages;
}
