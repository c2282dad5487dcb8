import { Refusal } from '@cocos-mcp/contract';
import type { Host } from '../host';
import type { EditorPort } from './port';

export function requireEditor({ editor }: Host, action: string = 'This action'): EditorPort {
  if (editor) return editor;
  throw new Refusal(
    'EDITOR_REQUIRED',
    `${action} needs Cocos Creator, and this project is served headless.`,
    'Ask the person to open the project in Creator, then call system_control wait_for_project.',
  );
}
