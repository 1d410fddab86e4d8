export const SUITE_OPTIONS = {
  source: { value: 'PATH', help: "a platform's work tree (default: the one around here, or a wired repo's pin)" },
  project: { value: 'NAME', help: "look at the shared layer together with this project's" },
} as const;
