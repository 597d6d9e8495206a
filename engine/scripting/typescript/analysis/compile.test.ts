import { expect, test } from 'vitest';
import { startGame } from '../../../testing/projects';

/** What the body of an async function prints: in a game, and as Node itself runs it. */
async function printedBy(body: string) {
  const native: string[] = [];
  await new Function('console', `return (async () => {${body}\n})()`)({
    log: (...values) => native.push(values.join(' ')),
  });
  const { log, problems } = await startGame([{ id: 'a', components: [{ id: 'code', file: '/a.ts' }] }], {
    '/a.ts': `import { defineScript } from 'diorama'; export default defineScript({ async init() {${body}\n} });`,
  });
  return { native, log, problems };
}

test.each([
  'const a = [2, 3]; let i = 0; console.log(a[i++] **= 3, i, a.join())',
  'const a = [2, 3]; let i = 0; (a[i++]) **= a[0] = 5; console.log(i, a.join())',
  'let n = 0; const o = { x: 3 }; const get = () => (n++, o); get() /* ** */\n.x **= 2; console.log(n, o.x)',
  'let n = 0; const o = { get inner() { n++; return p; } }, p = { x: 2 }; o.inner.x **= 2 ** 2; console.log(n, p.x)',
  'class A { #x = 2; n = 0; me() { this.n++; return this; } f() { this.me().#x **= 3; this.#x **= 2; return [this.#x, this.n]; } } console.log(new A().f().join())',
  'let i = 0; const o = { __proto__: { 0: 4 }, f() { return super[i++] **= 2; } }; console.log(o.f(), i, o[0])',
  'const Math = {}; console.log(String(2n ** 64n), 2 ** 3 ** 2, (-2) ** 3)',
  'const a = [[2]]; let i = 0; a[await i++][0] **= await 3; console.log(i, a[0][0])',
  'console.log(1)\nawait\nnull\nconsole.log(await 2 + await (3))',
  'const f = async (x) => ({ y: await x }), g = async x => x; console.log((await f(g(4))).y)',
  'async function f(a, b = 2) { var a = a + 1; await 0; return [a, b, arguments.length]; } console.log((await f(1)).join())',
  'class A { n = 1; async f(x) { return x + this.n; } } class B extends A { static async #g() { return 5; } async f() { const g = async () => super.f(await B.#g()); return g(); } } console.log(await new B().f())',
  'class A { f = async (call) => call.arguments + (function () { return arguments.length; })(1); } const g = async () => new (class extends A { constructor() { super(); } })(); console.log(await (await g()).f({ arguments: 2 }))',
  'const f = async function down(n) { return n ? n + await down(n - 1) : 0; }; console.log(await f(4))',
  'try { await (async () => { throw new Error("x"); })(); } catch (e) { console.log(e.message); } finally { await 0; console.log("end"); }',
  'async function* inner() { yield 1; yield; return 9; } async function* g() { try { yield await 0; yield yield* inner(); yield 5; } finally { console.log("closed"); } } for await (const x of g()) { if (x === 9) break; console.log(String(x)); } await 0; await 0',
  'let a; rows: for await ({ a }\nof [Promise.resolve({ a: 1 }), { a: 2 }]) { if (a === 1) continue rows; console.log(a); }',
  'const o = { async *g() { console.log(yield 1); } }, it = o.g(); it.next(); console.log((await it.next("in")).done)',
  'console.log(JSON.stringify([await Promise.all([1, Promise.resolve(2)]), await Promise.all([]), await Promise.allSettled([Promise.reject(1), 2]), await Promise.any([Promise.reject(1), 2]), await Promise.race([new Promise(() => {}), 3])]))',
  'await Promise.any([Promise.reject(1)]).catch((e) => console.log(e.errors.join())); await Promise.all([Promise.reject(2), Promise.reject(3)]).catch(console.log)',
  'const p = Promise.resolve(1).then((x) => ({ then: (done) => done(x + 1) })).finally(() => console.log("f")); console.log("first", p instanceof Promise); console.log(await p)',
  'class P extends Promise { tag = 7; } const p = new P((done) => done(1)); console.log(p.tag, await p)',
  'const f = async (name) => { for (const i of [1, 2]) { await null; console.log(name, i); } }; await Promise.all([f("a"), f("b")])',
])('compiled code does what JavaScript does: %s', async (body) => {
  const { native, log, problems } = await printedBy(body);
  expect(native).not.toEqual([]);
  expect({ log, problems }).toEqual({ log: native, problems: [] });
});
