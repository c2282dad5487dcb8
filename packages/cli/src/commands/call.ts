import { readFileSync, writeFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { isRecord } from '@cocos-mcp/contract';
import type { Command } from 'commander';
import { parsePort } from '../support/arguments';
import { projectAround } from '../support/folders';
import { callToEnd, requireManager } from '../support/running-manager';

interface CallOptions {
  port?: number;
  image?: string;
}

export function addCall(program: Command): void {
  program
    .command('call')
    .summary('call one action and print its reply')
    .description(
      'Calls one action on the running Manager and prints its reply. Exits with 1 when that is an error. Run inside a project, its uuid means that folder.',
    )
    .argument('<tool.action>', 'such as scene_query.tree')
    .argument(
      '[json]',
      'the arguments as a JSON object; @FILE reads them from a file, and - from stdin',
      '{}',
    )
    .option('--port <n>', "the Manager's port (default: found through the state folder)", parsePort)
    .option('--image <file>', "save the reply's image")
    .addHelpText(
      'after',
      `
Examples:
  cocos-mcp call system_control.list_projects
  cocos-mcp call system_control.describe '{"name":"scene_edit.apply"}'
  cocos-mcp call scene_edit.apply @menu.json`,
    )
    .action(call);
}

async function call(name: string, json: string, { port, image }: CallOptions): Promise<void> {
  const input = await readArguments(json);
  const own = projectAround('.');
  const caller = { port: port ?? (await requireManager()).port, folders: own && [own] };
  const reply = await callToEnd(caller, name, input);
  console.log(reply.text);
  if (reply.image && image) writeFileSync(image, Buffer.from(reply.image.data, 'base64'));
  else if (reply.image) console.error('The reply has an image: save it with --image FILE.');
  if (reply.isError) process.exitCode = 1;
}

async function readArguments(json: string): Promise<Record<string, unknown>> {
  const bytes =
    json === '-' ? await buffer(process.stdin) : json.startsWith('@') && readFileSync(json.slice(1));
  try {
    const input: unknown = JSON.parse(bytes ? new TextDecoder('utf-8', { fatal: true }).decode(bytes) : json);
    if (isRecord(input)) return input;
    throw new Error('it is another kind of value');
  } catch (error) {
    throw new Error(
      `The arguments are not a JSON object: ${(error as Error).message}. If the shell drops their quotes, put them in a file and pass @FILE.`,
    );
  }
}
