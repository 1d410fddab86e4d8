// The entry of the threads among which `fleet` shares out its repos.
import { serveJobs } from '../../host/process/threads.ts';
import { runJob } from '../../wiring/fleet/jobs.ts';

serveJobs(runJob);
