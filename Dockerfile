FROM python:3.13-slim

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY benchmarks benchmarks
COPY config config
COPY league league
COPY races races
COPY rules rules
RUN pip install --no-cache-dir --no-deps . && useradd --uid 1000 pitwall && install -d -o pitwall -m 700 /data

USER pitwall
WORKDIR /data
ENV PITWALL_HOME=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["pitwall"]
CMD ["up", "--host", "0.0.0.0"]
