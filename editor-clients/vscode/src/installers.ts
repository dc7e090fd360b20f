// The two programs that can install a wheel: uv, and Python itself.
import { candidates, findProgram, inVirtualEnvironment, isProgram, toolFolders } from "./programs.ts";
import { type Command, type Job, run } from "./run.ts";

/** The commands that make a virtual environment in `folder` and put the wheel in it. */
export type Installer = (folder: string, wheel: string) => Command[];

// Debian leaves ensurepip, which `venv` needs, to a package of its own.
const PYTHON_WILL_DO = "import ensurepip, sys; sys.exit(sys.version_info < (3, 14))";
const PYTHON_NAMES = ["python3", "py", "python", "python3.15", "python3.14"];

export async function findInstaller(cwd: string, job: Job): Promise<Installer | undefined> {
  const { machine } = job;
  const folders = toolFolders(machine);
  const pythonIn = (folder: string) => inVirtualEnvironment(machine, folder, "python");
  const uv = await findProgram(machine, folders, "uv");
  if (uv) {
    return (folder, wheel) => [
      [uv, "venv", "--no-project", "--python", ">=3.14", folder],
      [uv, "pip", "install", "--compile-bytecode", "--python", pythonIn(folder), wheel],
    ];
  }
  for (const python of candidates(machine, folders, PYTHON_NAMES)) {
    // Apple's is too old, and running it opens a dialog about developer tools.
    const isApples = machine.platform === "darwin" && python === "/usr/bin/python3";
    if (!isApples && (await isProgram(python)) && (await willDo(python, cwd, job))) {
      return (folder, wheel) => [
        [python, "-I", "-m", "venv", folder],
        [pythonIn(folder), "-I", "-m", "pip", "install", "--disable-pip-version-check", wheel],
      ];
    }
  }
  return undefined;
}

function willDo(python: string, cwd: string, job: Job): Promise<boolean> {
  return run([python, "-I", "-c", PYTHON_WILL_DO], cwd, job).then(
    () => true,
    () => false,
  );
}
