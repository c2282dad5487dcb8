import { type Permission, Refusal } from '@cocos-mcp/contract';
import type { ActionContext } from './context';

export function requirePermission(context: Pick<ActionContext, 'permissions'>, permission: Permission): void {
  if (context.permissions.has(permission)) return;
  throw new Refusal(
    'PERMISSION_DENIED',
    `The "${permission}" permission is off for this project.`,
    'Ask the person to switch it on in the panel or in settings/cocos-mcp.json.',
  );
}
