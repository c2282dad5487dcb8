export * from './manager';
export type { CallContext, ToolHandler } from './mcp/call-context';
export { serveStdio } from './mcp/server';
export * from './routing/stdio-relay';
