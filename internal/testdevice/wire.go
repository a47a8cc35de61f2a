package testdevice

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
)

const (
	wireVersion = 0x01000001 // the first that needs no checksums
	maxPayload  = 64 << 10
)

// header starts each message of adb's protocol, and is followed by Length bytes.
type header struct {
	Command                             [4]byte
	Arg0, Arg1, Length, Checksum, Magic uint32
}

// link is one connection from an adb server, which carries many streams.
type link struct {
	net.Conn
	sending sync.Mutex
}

func (l *link) send(command string, arg0, arg1 uint32, payload []byte) error {
	h := header{[4]byte([]byte(command)), arg0, arg1, uint32(len(payload)), 0, ^binary.LittleEndian.Uint32([]byte(command))}
	message, _ := binary.Append(nil, binary.LittleEndian, h)
	l.sending.Lock()
	defer l.sending.Unlock()
	_, err := l.Write(append(message, payload...))
	return err
}

// stream is one service that a client has opened. Each side acknowledges a
// message before the other may send the next, so the channels never fill.
type stream struct {
	link     *link
	id       uint32 // the server's, which serves as ours too
	incoming chan []byte
	acked    chan struct{}
	closed   chan struct{}
	unread   []byte
}

func (s *stream) Read(p []byte) (int, error) {
	for len(s.unread) == 0 {
		select {
		case s.unread = <-s.incoming:
			s.link.send("OKAY", s.id, s.id, nil)
		case <-s.closed:
			return 0, io.EOF
		}
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *stream) Write(p []byte) (int, error) {
	for chunk := range slices.Chunk(p, maxPayload) {
		s.link.send("WRTE", s.id, s.id, chunk)
		select {
		case <-s.acked:
		case <-s.closed:
			return 0, io.ErrClosedPipe
		}
	}
	return len(p), nil
}

func (d *Device) accept() {
	for {
		conn, err := d.listener.Accept()
		if err != nil {
			return
		}
		d.Do(func() { d.conn = conn })
		go d.serveLink(&link{Conn: conn})
	}
}

// Unplug cuts the connection for good.
func (d *Device) Unplug() { d.Do(d.unplug) }

func (d *Device) unplug() {
	d.listener.Close()
	if d.conn != nil {
		d.conn.Close()
	}
}

func (d *Device) serveLink(l *link) {
	streams := map[uint32]*stream{}
	defer func() {
		for _, s := range streams {
			close(s.closed)
		}
		l.Close()
	}()
	for r := bufio.NewReader(l); ; {
		var h header
		if binary.Read(r, binary.LittleEndian, &h) != nil {
			return
		}
		payload := make([]byte, h.Length)
		if _, err := io.ReadFull(r, payload); err != nil {
			return
		}
		const token, signature = 1, 2
		switch command, s := string(h.Command[:]), streams[h.Arg0]; {
		case d.Unauthorized:
			// Every signature is refused, and nobody answers the offer of a public key.
			if command == "CNXN" || command == "AUTH" && h.Arg0 == signature {
				l.send("AUTH", token, 0, make([]byte, 20))
			}
		case command == "CNXN":
			l.send("CNXN", wireVersion, maxPayload, []byte("device::features=shell_v2,cmd"))
		case command == "OPEN":
			s = &stream{link: l, id: h.Arg0, incoming: make(chan []byte, 1), acked: make(chan struct{}, 1), closed: make(chan struct{})}
			streams[s.id] = s
			l.send("OKAY", s.id, s.id, nil)
			go d.serve(s, strings.TrimSuffix(string(payload), "\x00"))
		case s == nil:
		case command == "WRTE":
			s.incoming <- payload
		case command == "OKAY":
			s.acked <- struct{}{}
		case command == "CLSE":
			close(s.closed)
			delete(streams, s.id)
		}
	}
}

func (d *Device) serve(s *stream, service string) {
	kind, line, _ := strings.Cut(service, ":")
	restart := false
	switch kind, _, _ = strings.Cut(kind, ","); kind {
	case "shell":
		d.serveShell(s, line)
	case "exec":
		var out bytes.Buffer
		d.Do(func() { d.shell().run(line, s, &out, &out) })
		s.Write(out.Bytes())
	case "sync":
		d.serveSync(s)
	case "root", "unroot":
		var answer string
		d.Do(func() { answer, restart = d.switchUser(kind == "root") })
		fmt.Fprintln(s, answer)
	}
	s.link.send("CLSE", s.id, s.id, nil)
	if restart {
		s.link.Close()
	}
}

// serveShell speaks version 2 of the shell protocol, whose packets are a byte
// for the channel, a length and the data.
func (d *Device) serveShell(s *stream, line string) {
	go io.Copy(io.Discard, s)
	var stdout, stderr bytes.Buffer
	var code int
	var fault Fault
	d.Do(func() {
		fault = d.faultFor(line)
		if _, rest, _ := strings.Cut(line, ";"); fault.Answer != "" {
			fmt.Fprintln(&stdout, fault.Answer)
			line = rest
		}
		if !fault.Hang {
			code = d.shell().run(line, strings.NewReader(""), &stdout, &stderr)
		}
	})
	packet := func(channel byte, data []byte) {
		s.Write(append(binary.LittleEndian.AppendUint32([]byte{channel}, uint32(len(data))), data...))
	}
	switch {
	case fault.Hang:
		<-s.closed
	case fault.Unplug:
		packet(1, stdout.Bytes()[:bytes.LastIndexByte(stdout.Bytes()[:stdout.Len()/2], '\n')+1])
		d.Unplug()
	default:
		packet(1, stdout.Bytes())
		packet(2, stderr.Bytes())
		packet(3, []byte{byte(code)})
	}
}

// serveSync speaks as much of the file protocol as "adb pull" needs.
func (d *Device) serveSync(s *stream) {
	for {
		var request struct {
			Command [4]byte
			Length  uint32
		}
		if binary.Read(s, binary.LittleEndian, &request) != nil {
			return
		}
		path := make([]byte, request.Length)
		io.ReadFull(s, path)
		var data []byte
		var err error
		d.Do(func() { data, err = d.read(string(path)) })
		reply := func(command string, numbers ...uint32) []byte {
			message, _ := binary.Append([]byte(command), binary.LittleEndian, numbers)
			return message
		}
		const regularFile = 0o100644
		switch command := string(request.Command[:]); {
		case command == "STAT" && err != nil:
			s.Write(reply("STAT", 0, 0, 0))
		case command == "STAT":
			s.Write(reply("STAT", regularFile, uint32(len(data)), 1))
		case command == "RECV" && err == nil:
			for chunk := range slices.Chunk(data, maxPayload) {
				s.Write(append(reply("DATA", uint32(len(chunk))), chunk...))
			}
			s.Write(reply("DONE", 0))
		default:
			return
		}
	}
}
