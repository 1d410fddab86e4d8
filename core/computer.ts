export type Os = 'windows' | 'posix';

/** The computer that Valox runs on. It is passed in, so that Windows logic can be tested anywhere. */
export interface Computer {
  os: Os;
  env: Readonly<Record<string, string | undefined>>;
  home: string;
  /** `$VALOX_HOME`, by default `~/.valox`. */
  valoxHome: string;
}
