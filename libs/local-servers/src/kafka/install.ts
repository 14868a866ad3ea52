import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cached } from '../install/cache';
import { findOnPath, run } from '../install/commands';
import { installFromConda } from '../install/conda';
import type { Progress } from '../processes/program';

const kafkaVersion = '4.2.2';
const oldestJava = 17;
const ownKafka = 'set KAFKA_BROKERS to a Kafka of your own';

const artifacts = [
  ['org.apache.kafka', 'kafka_2.13', kafkaVersion],
  // Kafka's release archive adds this binding; without it the broker logs nothing.
  ['org.apache.logging.log4j', 'log4j-slf4j-impl', '2.25.5'],
] as const;

const pom = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>guardianx</groupId><artifactId>kafka</artifactId><version>1</version>
  <dependencies>${artifacts
    .map(
      ([group, name, version]) =>
        `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency>`,
    )
    .join('')}</dependencies>
</project>`;

function installJavaTools(missing: string, progress: Progress): Promise<string> {
  return installFromConda(
    {
      name: 'openjdk-21-maven-3',
      packages: ['openjdk=21', 'maven=3'],
      missing,
      otherwise: `install Java ${oldestJava} or later and Maven, or ${ownKafka}`,
    },
    progress,
  );
}

/** The home folder of a `java` that can run Kafka. Undefined for an old or broken one. */
async function homeOf(java: string | undefined): Promise<string | undefined> {
  if (!java) return undefined;
  const settings = await run(java, ['-XshowSettings:properties', '-version']).catch(() => '');
  const version = Number(/java\.specification\.version = (\S+)/.exec(settings)?.[1]);
  return version >= oldestJava ? /java\.home = (.+)/.exec(settings)?.[1] : undefined;
}

async function findJavaHome(progress: Progress): Promise<string> {
  const onPath = await homeOf(findOnPath('java'));
  if (onPath) return onPath;
  const java = join(await installJavaTools(`Java ${oldestJava} or later`, progress), 'java');
  const installed = await homeOf(java);
  if (installed) return installed;
  throw new Error(`${java} does not run.\nInstall Java ${oldestJava} or later, or ${ownKafka}.`);
}

async function fetchJars(folder: string, javaHome: string, progress: Progress): Promise<void> {
  const maven = findOnPath('mvn') ?? join(await installJavaTools('Maven', progress), 'mvn');
  progress.note(`Fetching Apache Kafka ${kafkaVersion} with Maven (first start only)`);
  await writeFile(join(folder, 'pom.xml'), pom);
  const goal = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies';
  const options = ['--batch-mode', '--quiet', '--strict-checksums', '--update-snapshots'];
  try {
    await run(maven, [...options, goal, '-DincludeScope=runtime', '-DoutputDirectory=jars'], {
      cwd: folder,
      env: { ...process.env, JAVA_HOME: javaHome },
      signal: progress.signal,
    });
  } catch (error) {
    throw new Error(
      `Could not fetch Kafka: ${(error as Error).message}\n` +
        `Check the network and start again, or ${ownKafka}.`,
      { cause: error },
    );
  }
}

export interface KafkaInstall {
  java: string;
  classPath: string;
}

export async function installKafka(progress: Progress): Promise<KafkaInstall> {
  const javaHome = await findJavaHome(progress);
  const folder = await cached(`kafka-${kafkaVersion}`, progress, (attempt) =>
    fetchJars(attempt, javaHome, progress),
  );
  return { java: join(javaHome, 'bin', 'java'), classPath: join(folder, 'jars', '*') };
}
