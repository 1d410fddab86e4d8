import type { AgentId } from '../../agents.ts';
import type { Parsed } from '../document.ts';
import type { Origin, SourceFile } from '../model.ts';

/** A source as a Markdown file, with the files that travel beside it. */
export interface SourceDocument {
  fields: Record<string, unknown>;
  body: string;
  sideFiles?: SourceFile[];
}

/** How the files in a kind's folder make up sources. */
export type Shape =
  /** Each file at the top is one source. `stem` gives its name, or nothing for a file of another type. */
  | { each: 'file'; ending: string; stem(fileName: string): string | undefined }
  /** Each folder at the top is one source. */
  | { each: 'folder'; mainFile: string }
  /** Each file at any depth is one source, named by its path unless `stem` shortens that. */
  | { each: 'path'; stem?(path: string): string | undefined };

/** All that is particular to one kind of source, apart from how it is rendered (`renderers/kinds.ts`). */
export interface Kind<T> {
  /** One of them, in messages and JSON. */
  noun: string;
  /** In a sentence, where the noun is too terse for one. */
  title?: string;
  /** Its folder in a layer. A policy has none: it is one file at the layer's root. */
  folder?: string;
  shape: Shape;
  /** `origin` is the file or folder, and the paths of `files` are from the kind's folder. */
  parse(name: string, origin: Origin, files: readonly [SourceFile, ...SourceFile[]]): Parsed<T>;
  name(source: T): string;
  /** Each layer may have a source of this name, and all of them apply. */
  isPerLayer?(name: string): boolean;
  /** Everything about it that reaches these agents, as JSON data. Undefined when none of them gets it. */
  fingerprint(source: T, agents: readonly AgentId[]): unknown;
  /** The part of it that runs on the user's computer. A change to this text is called out. */
  code?(source: T): string;
  /** The sentence that calls it out, where more can be said than that it holds code. */
  callOut?(source: T, change: string): string;
  /** Bytes in every session. Absent for what never enters the context unasked. */
  cost?(source: T): number;
  /** When an agent gets it, for `list`. */
  when?(source: T): string;
  /** Its fields in `list --json`. */
  details?(source: T): object;
  /** Its one spelling, so that two copies can be compared. Without this, their files are compared. */
  document?(source: T): SourceDocument;
  /** It is rendered for each agent, so a project can withhold it from one. */
  perAgent?: boolean;
  /** Copies in several projects lead to a proposal to share it. */
  proposed?: boolean;
  /** It is for work on the platform, and no agent in a wired repo notices it. */
  platformOnly?: boolean;
}
