# Tough Luck on this machine's loopback, for a proxy such as the one in deploy/nginx.conf.
# Set the variables in a file named .env beside this one. docs/hosting.md has the steps.

name: toughluck

services:
  toughluck:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      TOUGHLUCK_PUBLIC_URL: ${TOUGHLUCK_PUBLIC_URL:-http://localhost:8000}
      # A proxy on this machine arrives from the network's gateway.
      TOUGHLUCK_PROXY: ${TOUGHLUCK_PROXY:-172.29.66.1}
      TOUGHLUCK_HOSTS: ${TOUGHLUCK_HOSTS:-}
      TOUGHLUCK_JOINS: ${TOUGHLUCK_JOINS:-}
      TOUGHLUCK_PASSWORDS: ${TOUGHLUCK_PASSWORDS:-}
      TOUGHLUCK_WRITES: ${TOUGHLUCK_WRITES:-}
      DATABASE_URL: ${DATABASE_URL:-}
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.66.0/24
          gateway: 172.29.66.1

volumes:
  data:
