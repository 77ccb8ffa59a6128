# Run by tools/release/release.sh, which sets VERSION. It writes to dist/ and publishes nothing.
version: 2
project_name: agent-gateway

snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  - targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    tags: [grpcnotrace] # The trace exporter links gRPC, whose debugging pages nothing serves.
    ldflags: ["-s -w -X agent-gateway/bootstrap.released=v{{ .Version }}"]
    hooks:
      post:
        - bash tools/release/size.sh "{{ .Path }}"
        - bash tools/release/extension.sh "{{ .Path }}" {{ .Os }} {{ .Arch }} {{ .Version }}

archives:
  - name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files: [README.md, CHANGELOG.md, docs/*.md, docs/*.png]
    format_overrides:
      - { goos: windows, formats: [zip] }

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    maintainer: The Agent Gateway project
    section: utils
    description: |-
      An Indian investor's portfolio and tax position, for people and their assistants
      A dashboard, a command line and a read-only MCP server. It cannot trade.
    # For refresh and research, which use HTTPS.
    recommends: [ca-certificates]
    contents:
      - { src: docs/*.md, dst: /usr/share/doc/agent-gateway/ }

sboms:
  - artifacts: binary
    documents: ["{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}.spdx.json"]
    # The default arguments have Syft look components up on the network.
    args: [$artifact, --output, spdx-json=$document]
    env: [SYFT_CHECK_FOR_APP_UPDATE=false]

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: dist/*.mcpb
