#!/usr/bin/env node
// Committed, so that npm can link the command before anything is built.

/** The commands that are run often have a small bundle of their own. */
const BUNDLES = new Map([
  ['call', 'cocos-mcp-call'],
  ['check', 'cocos-mcp-check'],
  ['merge', 'cocos-mcp-git'],
  ['serve', 'cocos-mcp-serve'],
  ['stdio', 'cocos-mcp-serve'],
]);
require(`../dist/${BUNDLES.get(process.argv[2]) ?? 'cocos-mcp'}.cjs`);
