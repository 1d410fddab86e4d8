// The entry of the threads among which `fleet` shares out its repos.
import { runLintedJob } from '../../authoring/lint/fleet-job.ts';
import { serveJobs } from '../../host/process/threads.ts';

serveJobs(runLintedJob);
