# From the repository's root: docker build -f deploy/Dockerfile -t guardianx:0.1.0 .

FROM node:24-slim AS pack
WORKDIR /src
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm pack

# The same package that npm would install, with its dependencies as the lock file has them.
FROM node:24-slim AS install
WORKDIR /app
COPY --from=pack /src/guardianx-*.tgz ./
RUN tar -xzf guardianx-*.tgz --strip-components=1 && rm guardianx-*.tgz
COPY package-lock.json .npmrc ./
RUN npm ci --omit=dev --ignore-scripts

FROM node:24-slim
LABEL org.opencontainers.image.title="GuardianX"
WORKDIR /usr/local
# Root owns the files, and no service writes to any.
COPY --from=install /app lib/guardianx
RUN ln -s ../lib/guardianx/bin/guardianx.js bin/guardianx
ENV NODE_ENV=production GUARDIANX_HOST=0.0.0.0
# As `guardianx up` has them: room for events to die young, and no heap of glibc's for each thread.
ENV NODE_OPTIONS=--max-semi-space-size=64 MALLOC_ARENA_MAX=2
# The base image's `node`, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8080 5514/tcp 5514/udp
ENTRYPOINT ["guardianx"]
CMD ["--help"]
