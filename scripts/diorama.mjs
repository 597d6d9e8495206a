#!/usr/bin/env node
import { existsSync } from 'node:fs';

const cli = new URL('../out/main/cli.js', import.meta.url);
// Only a checkout can lack its build: a packed copy carries it.
if (!existsSync(cli)) (await import('./setup.mjs')).installAndBuild();
await import(cli.href);
