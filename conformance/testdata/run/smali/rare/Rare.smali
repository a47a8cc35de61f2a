# Instructions that dx seldom or never emits. It prints what programs/Twin.java does.
.class public LRare;
.super Ljava/lang/Object;

.field static counter:I = 7

.method static show(Ljava/lang/Object;)V
    .registers 2
    sget-object v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    invoke-virtual {v0, p0}, Ljava/io/PrintStream;->println(Ljava/lang/Object;)V
    return-void
.end method

.method static farRegisters()V
    .registers 400
    sget-object v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    goto/32 :start
    :back
    const-string/jumbo v1, "jumbo"
    move-object/16 v300, v1
    move-object/from16 v2, v300
    invoke-static/range {v2 .. v2}, LRare;->show(Ljava/lang/Object;)V
    const/4 v1, 0
    move/16 v301, v1                 # zero, copied as a number and then used as null
    filled-new-array/range {v300 .. v301}, [Ljava/lang/String;
    move-result-object v1
    invoke-static {v1}, Ljava/util/Arrays;->toString([Ljava/lang/Object;)Ljava/lang/String;
    move-result-object v1
    invoke-static {v1}, LRare;->show(Ljava/lang/Object;)V
    return-void

    :start
    nop
    const/high16 v1, 0x12340000
    move/16 v399, v1
    move/from16 v2, v399
    not-int v2, v2
    invoke-virtual {v0, v2}, Ljava/io/PrintStream;->println(I)V
    const-wide/high16 v1, 0x4000000000000000L
    move-wide/16 v398, v1
    move-wide/from16 v2, v398
    move-wide v1, v2                 # the pairs overlap
    not-long v1, v1
    const/16 v3, 65
    shl-long/2addr v1, v3
    const/4 v3, 3
    ushr-long/2addr v1, v3
    invoke-virtual {v0, v1, v2}, Ljava/io/PrintStream;->println(J)V
    const-wide v1, -5.5
    const-wide v3, 2.0
    rem-double/2addr v1, v3
    invoke-virtual {v0, v1, v2}, Ljava/io/PrintStream;->println(D)V
    goto/16 :back
.end method

.method static describe(Ljava/lang/invoke/MethodHandle;)V
    .registers 6
    const-method-type v4, (JJ)J
    invoke-virtual {v4}, Ljava/lang/invoke/MethodType;->returnType()Ljava/lang/Class;
    move-result-object v0
    const/4 v1, 1
    invoke-virtual {v4, v1}, Ljava/lang/invoke/MethodType;->parameterType(I)Ljava/lang/Class;
    move-result-object v1
    invoke-virtual {v4}, Ljava/lang/invoke/MethodType;->parameterCount()I
    move-result v2
    invoke-virtual {v4}, Ljava/lang/invoke/MethodType;->hashCode()I
    move-result v3
    invoke-virtual {p0}, Ljava/lang/invoke/MethodHandle;->type()Ljava/lang/invoke/MethodType;
    move-result-object v4
    invoke-virtual {v4}, Ljava/lang/invoke/MethodType;->hashCode()I
    move-result v4
    sub-int/2addr v3, v4
    invoke-custom {p0, v0, v1, v2, v3}, call_site_2("concat", (Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;II)Ljava/lang/String;, "\u0001 \u0001 \u0001 \u0001 \u0001")@Ljava/lang/invoke/StringConcatFactory;->makeConcatWithConstants(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;
    move-result-object v0
    invoke-static {v0}, LRare;->show(Ljava/lang/Object;)V
    return-void
.end method

.method public static main([Ljava/lang/String;)V
    .registers 6
    invoke-static {}, LRare;->farRegisters()V

    const-wide v0, 0x10000000000L
    const/4 v2, 0
    const/16 v3, 'c'
    invoke-custom/range {v0 .. v3}, call_site_0("concat", (JLjava/lang/Object;C)Ljava/lang/String;, "a\u0001\u0002\u0001\u0001", "b\u0001")@Ljava/lang/invoke/StringConcatFactory;->makeConcatWithConstants(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;
    move-result-object v0
    invoke-static {v0}, LRare;->show(Ljava/lang/Object;)V

    const-method-handle v4, invoke-static@Ljava/lang/Math;->max(JJ)J
    invoke-virtual {v4}, Ljava/lang/invoke/MethodHandle;->type()Ljava/lang/invoke/MethodType;
    move-result-object v0
    const-method-type v1, (JJ)J
    invoke-virtual {v0, v1}, Ljava/lang/Object;->equals(Ljava/lang/Object;)Z
    move-result v1
    invoke-custom {v0, v1}, call_site_1("concat", (Ljava/lang/Object;Z)Ljava/lang/String;, "\u0001 \u0001")@Ljava/lang/invoke/StringConcatFactory;->makeConcatWithConstants(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;
    move-result-object v0
    invoke-static {v0}, LRare;->show(Ljava/lang/Object;)V

    invoke-static {v4}, LRare;->describe(Ljava/lang/invoke/MethodHandle;)V

    const/4 v0, 3
    const/4 v1, 4
    invoke-static {v1}, Ljava/lang/Integer;->valueOf(I)Ljava/lang/Integer;
    move-result-object v1
    invoke-polymorphic {v4, v0, v1}, Ljava/lang/invoke/MethodHandle;->invoke([Ljava/lang/Object;)Ljava/lang/Object;, (ILjava/lang/Object;)Ljava/lang/Object;
    move-result-object v0
    invoke-static {v0}, LRare;->show(Ljava/lang/Object;)V

    const-method-handle v0, static-get@LRare;->counter:I
    invoke-polymorphic/range {v0 .. v0}, Ljava/lang/invoke/MethodHandle;->invokeExact([Ljava/lang/Object;)Ljava/lang/Object;, ()I
    move-result v1
    sget-object v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    invoke-virtual {v0, v1}, Ljava/io/PrintStream;->println(I)V

    :try
    invoke-polymorphic {v4}, Ljava/lang/invoke/MethodHandle;->invokeExact([Ljava/lang/Object;)Ljava/lang/Object;, ()V
    :end
    .catch Ljava/lang/invoke/WrongMethodTypeException; {:try .. :end} :wrong
    return-void
    :wrong
    move-exception v0
    invoke-virtual {v0}, Ljava/lang/Object;->getClass()Ljava/lang/Class;
    move-result-object v0
    invoke-static {v0}, LRare;->show(Ljava/lang/Object;)V
    return-void
.end method
