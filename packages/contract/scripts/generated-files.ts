import { fileURLToPath } from 'node:url';
import {
  type Action,
  actionsOf,
  CONTRACT_STATUS,
  CONTRACT_VERSION,
  contractDigest,
  ERROR_CODES,
  exampleOf,
  listTools,
  PROTOCOL_VERSION,
  signatureOf,
  WriteResultSchema,
} from '../src';
import { type Schema, typesOf } from '../src/schema';

/** The text that each committed, generated file should have, by path. */
export function generatedFiles(): Map<string, string> {
  const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
  return new Map([
    [path('../contract.snapshot.json'), snapshot()],
    [path('../../../docs/cocos-mcp/contract-summary.md'), summary()],
  ]);
}

function snapshot(): string {
  const contract = {
    contractVersion: CONTRACT_VERSION,
    protocolVersion: PROTOCOL_VERSION,
    status: CONTRACT_STATUS,
    digest: contractDigest(),
    errorCodes: ERROR_CODES,
    writeResult: WriteResultSchema,
    tools: listTools(),
    actions: actionsOf().map((action) => ({
      ...Object.fromEntries(Object.entries(action).sort(([a], [b]) => (a < b ? -1 : 1))),
      output: action.output === WriteResultSchema ? 'writeResult' : action.output,
    })),
  };
  return `${JSON.stringify(contract, null, 2)}\n`;
}

function summary(): string {
  const tools = listTools().map(({ name }) => name);
  const overview = actionsOf().map(({ name, permission, effect, scope, needsEditor, confirm }) =>
    row(`\`${name}\``, permission, effect, scope, needsEditor ? 'yes' : '', confirm ? 'yes' : ''),
  );
  return [
    '# Contract summary',
    'Generated from the declarations in `packages/contract/src/actions` by `npm run contract:update`.',
    `Contract ${CONTRACT_VERSION} (${CONTRACT_STATUS}), protocol ${PROTOCOL_VERSION}, digest \`${contractDigest()}\`: ${tools.length} tools, ${actionsOf().length} actions.`,
    table(['Action', 'Permission', 'Effect', 'Scope', 'Needs Creator', 'Ask first'], overview),
    ...tools.flatMap((tool) => [`## ${tool}`, ...actionsOf(tool).flatMap(section)]),
    '## Error codes',
    `${ERROR_CODES.map((code) => `\`${code}\``).join(', ')}.\n`,
  ].join('\n\n');
}

function section(action: Action): string[] {
  const fields = Object.entries(action.input.properties as Record<string, Schema>).map(([field, schema]) =>
    row(
      `\`${field}\``,
      schema.enum?.join(', ') ?? (typesOf(schema).join(', ') || 'any'),
      schema.description ?? '',
    ),
  );
  return [
    `### ${action.name}`,
    `\`${signatureOf(action, 'all')}\`${action.summary && `: ${action.summary}`}`,
    [action.details, action.confirm].filter(Boolean).join(' '),
    fields.length > 0 ? table(['Field', 'Type', 'Meaning'], fields) : '',
    `\`\`\`json\n${JSON.stringify(exampleOf(action))}\n\`\`\``,
  ].filter(Boolean);
}

function table(heads: string[], rows: string[]): string {
  return [row(...heads), row(...heads.map(() => '---')), ...rows].join('\n');
}

function row(...cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}
