#!/usr/bin/env node
// Committed, so that npm can link the command before anything is built.

// From 22.8 on, Node can keep a bundle's compiled code. The Manager and the threads learn of it from the environment.
const compiled = require('node:module').enableCompileCache?.().directory;
if (compiled) process.env.NODE_COMPILE_CACHE ??= compiled;

/** The commands that are run often have a small bundle of their own. */
const BUNDLES = new Map([
  ['call', 'cocos-mcp-call'],
  ['check', 'cocos-mcp-check'],
  ['merge', 'cocos-mcp-git'],
  ['serve', 'cocos-mcp-serve'],
  ['stdio', 'cocos-mcp-serve'],
]);
require(`../dist/${BUNDLES.get(process.argv[2]) ?? 'cocos-mcp'}.cjs`);
