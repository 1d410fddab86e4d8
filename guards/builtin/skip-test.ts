import { defineGuard } from './support/guard.ts';
import { couldBeAnywhere, folded, isFixture, shown } from './support/places.ts';

const CODE = /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|scala|groovy|cs|fs|php|swift|dart|exs|c|cc|cpp|ps1|bats)$/i;

/** Rust keeps its tests in any source file. */
const TEST_FILE =
  /(^|\/)(_*tests?_*|specs?|e2e|cypress|[^/]+\.Tests?)\/|(^|[/._-])(tests?|spec|cy|e2e)[._-][^/]*$|(Tests?|Spec|IT)\.\w+$|\.(rs|bats)$/;

/** By language. They are looked for in code whose strings have been emptied to `""`. */
const MARKERS = {
  javascript:
    /\b(?:it|test|describe|context|suite|specify)(?:\.(?:concurrent|serial|describe))?\.(?:skip|only|fixme)\b(?!\(\d|\(\w+\)\.)|\bthis\.skip\(|[{,]\s*skip:\s*(?:true|")/g,
  jasmineAndRspec: /(?<![\w.])(?:x(?:it|test|describe|context|specify)\s*[( ]|f(?:it|describe)\s*\(\s*")/g,
  pythonDecorator: /\bmark\.(?:skip|xfail)\b|@(?:unittest\.)?(?:skip|expectedFailure)\b|\bskip_?[iI]f\(\s*[tT]rue\b/g,
  // Indented further, such a call is under a condition.
  firstInTest:
    /^[ \t]{0,4}(?:pytest\.skip|t\.Skip(?:f|Now)?)\(|^[ \t]{0,8}(?:self\.skipTest|\$this->markTest(?:Skipped|Incomplete))\(/gm,
  java: /@(?:Disabled|Ignore)\b|@Test\([^)\n]{0,200}enabled\s*=\s*false/g,
  dotnet: /[[,]\s*Ignore\s*[(\]]|\bSkip\s*=\s*"|\bAssert\.Ignore\(/g,
  rust: /#\[ignore\b/g,
  googleTest: /\bGTEST_SKIP\(|\bDISABLED_\w/g,
  swift: /\bthrow XCTSkip\(/g,
  elixir: /@tag :skip/g,
  rubyAndBats: /^[ \t]*(?:skip|pending)(?:[ (]+"|[ \t]*$)/gm,
  pester: /^[ \t]*(?:It|Describe|Context)\b.{0,200} -Skip(?![\w:])/gm,
};

/** A new test may come with a condition; adding one to a test that exists switches it off somewhere. */
const CONDITIONAL_MARKER =
  /\b(?:skip_?[iI]f|skipUnless|runIf)\(|@Disabled(?:If|On)\w*|\b(?:pytest\.skip|self\.skipTest|t\.Skip(?:f|Now)?)\(/g;

/** Joined to its condition, a skip no longer starts a line. Indentation cannot tell that where it is by tabs. */
const OPENS_BRANCH = /^([ \t]*(?:\} )?(?:if|elif|else|case|default)\b.{0,300}[{:])[ \t]*\r?\n/gm;

const STRINGS_AND_COMMENTS =
  /"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|`[^`]*`|"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.){0,500}'|\/\*[^]*?(?:\*\/|$)|\/\/.*|#(?!\[).*/g;

function countMarkers(text: string, withConditions: boolean): number {
  const bare = text.replace(STRINGS_AND_COMMENTS, (found) => (/^[/#]/.test(found) ? '' : '""'));
  const code = bare.replace(OPENS_BRANCH, '$1 ');
  const markers = [...Object.values(MARKERS), ...(withConditions ? [CONDITIONAL_MARKER] : [])];
  return markers.reduce((count, marker) => count + (code.match(marker)?.length ?? 0), 0);
}

export default defineGuard({
  id: 'skip-test',
  standard: 'deny',
  rank: 150,
  area: (effect) => effect.kind === 'write' && /test|spec/i.test(effect.path.split('/').slice(-2).join('/')),
  advice: 'Fix the code or the test. If it cannot pass yet, leave it failing and tell the user why.',
  write({ path, how, added, removed }, scene) {
    if (!added || !CODE.test(path)) return false;
    const file = couldBeAnywhere(path) ? path : shown(path, scene);
    const isTest = TEST_FILE.test(file) || TEST_FILE.test(folded(file, scene.place));
    if (!isTest || isFixture(path, scene) || countMarkers(added, true) === 0) return false;
    const before =
      how === 'replace' ? (removed ?? scene.disk?.readText(path)) : how === 'edit' ? (removed ?? '') : undefined;
    const existed = before !== undefined;
    return countMarkers(added, existed) > countMarkers(before ?? '', existed) && `adds a skip marker to ${file}`;
  },
});
