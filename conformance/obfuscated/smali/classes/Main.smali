.class public Ltea/Main;
.super Ljava/lang/Object;

# R8 leaves its marker as a string that nothing uses; smali needs a use.
.field static final marker:Ljava/lang/String; = "~~R8{\"backend\":\"dex\",\"pg-map-id\":\"7ea0001\",\"version\":\"8.9.32\"}"

.method public constructor <init>()V
    .registers 1
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    return-void
.end method

.method public static descale()V
    .registers 2
    new-instance v0, Lo/g;
    invoke-direct {v0}, Lo/g;-><init>()V
    invoke-virtual {v0}, Lo/g;->run()V
    new-instance v0, Lo/h;
    invoke-direct {v0}, Lo/h;-><init>()V
    const/4 v1, 2
    invoke-virtual {v0, v1}, Lo/h;->a(I)I
    move-result v1
    sget-object v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    invoke-virtual {v0, v1}, Ljava/io/PrintStream;->println(I)V
    return-void
.end method

.method public static main([Ljava/lang/String;)V
    .registers 4
    new-instance v0, Lo/c;
    invoke-direct {v0}, Lo/c;-><init>()V
    const/16 v1, 90
    invoke-virtual {v0, v1}, Lo/c;->b(I)I
    move-result v1
    new-instance v2, Lo/f;
    invoke-direct {v2, v0}, Lo/f;-><init>(Lo/c;)V
    invoke-virtual {v2}, Lo/f;->run()V
    array-length v0, p0
    new-instance v2, Lo/b;
    invoke-direct {v2, v0}, Lo/b;-><init>(I)V
    invoke-interface {v2, v1}, Lo/e;->a(I)I
    move-result v1
    invoke-static {v1}, Lo/c;->d(I)Ljava/lang/String;
    move-result-object v1
    sget-object v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    invoke-virtual {v0, v1}, Ljava/io/PrintStream;->println(Ljava/lang/String;)V
    return-void
.end method
