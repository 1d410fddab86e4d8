// The only part of hook.cjs that Node parses. Compiling the rest (cli/entry/hook.ts) would take longer than Node takes to
// start, so the build packs it into a comment, and V8's compiled form of it is kept in VALOX_HOME.
import { runCompiled } from '../../host/code-cache.ts';

/** A function whose body is one line comment, holding the program as a function expression. */
declare const packedProgram: () => void;

const text = packedProgram.toString();
const source = text.slice(text.indexOf('//') + 2, text.lastIndexOf(')') + 1);

// Only what a run compiled is kept, so the events that need the guards have a cache of their own.
runCompiled(source, process.argv.find((word) => word.endsWith('-tool')) ?? 'other');
