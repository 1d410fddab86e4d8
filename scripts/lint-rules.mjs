// The project's own lint rules. no-restricted-imports would miss `require` and `process.getBuiltinModule`.
const STARTS_PROGRAMS =
  /^((node:)?(child_process|cluster)|cross-spawn|simple-git|execa|nano-spawn|tinyexec|shelljs|zx)(\/|$)/;

const oneWayToStart = {
  create: (context) => ({
    Literal(node) {
      const isLoaded = /^(Import|Export)/.test(node.parent.type) || isLoadingCall(node.parent);
      if (isLoaded && STARTS_PROGRAMS.test(node.value))
        context.report({
          node,
          message: 'Programs are started by host/process/start.ts, which keeps out of the repo.',
        });
    },
  }),
};

function isLoadingCall({ type, callee }) {
  return type === 'CallExpression' && /^(require|getBuiltinModule|)$/.test(callee.name ?? callee.property?.name ?? '');
}

export default { meta: { name: 'valox' }, rules: { 'one-way-to-start': oneWayToStart } };
